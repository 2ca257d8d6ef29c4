"""What every piece of the builder page is drawn from."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.rules.army import Character, Unit
from armybuilder.rules.causes import blamed_on_touched
from armybuilder.rules.commitments import clan_is_fixed
from armybuilder.rules.draft import KeyedUnit
from armybuilder.rules.fixes import fix_for
from armybuilder.rules.freedoms import locked_units
from armybuilder.rules.history import past_of
from armybuilder.rules.offers import Offer
from armybuilder.rules.prices import upgrade_pool
from armybuilder.rules.report import Problem
from armybuilder.rules.ruleset import RuleSet
from armybuilder.wording.offers import offer_label
from armybuilder.wording.problems import worded
from armybuilder.wording.sheet import reminder_mark
from armybuilder.wording.terms import language, unit_reminders

from ..in_campaign.rolls import ROLLS
from ..miniatures import collection_for
from ..storage import ArmyState

# Rendered rows by all that they show. Holding the rule set keeps its id from being used again.
_ROW_CACHE: dict[tuple[Hashable, ...], tuple[str, RuleSet]] = {}
_MOST_ROWS = 4000


class Option(NamedTuple):
    value: object
    text: str
    selected: bool = False
    disabled: bool = False


def row_id(entry: Unit | Character) -> str:
    if isinstance(entry, KeyedUnit):
        return f"u{entry.key}"
    assert isinstance(entry, Character), "a draft's units have keys"
    # A character's id is any text, so it cannot stand in a page as it is.
    return f"c{digest(entry.id)[:10]}"


def _place(problem: Problem) -> str:
    """The row or section that a problem stands in."""
    if problem.cause:
        return row_id(problem.cause)
    if problem.code == "base_count":
        return "base"
    if problem.code == "reinforcement_overspent":
        return "reinforcement"
    if problem.code == "clan_bonus_unused":
        return "staff" if problem.values["reason"] == "free_character" else "clan"
    return "staff" if problem.subject.startswith("character:") else "core"


class BuilderContext:
    """One army's draft and report, and the ids of the rows that the player has opened, and has touched last."""

    def __init__(self, army_state: ArmyState, opened: frozenset[str], touched: Sequence[str] = ()) -> None:
        self.army_state = army_state
        self.draft = army_state.draft
        self.rules = army_state.draft.rules
        self.past = past_of(self.draft)
        self.report = worded(army_state.report, self.rules)
        self.campaign = army_state.army.circle
        self.opened = opened
        self.collection = collection_for(army_state.army.owner, army_state)
        self.locked_units = locked_units(self.draft)
        self.pool = upgrade_pool(self.draft, self.past)
        self._shared_key = (language(), id(self.rules), self.draft.clan, *vars(self.draft.rulings).values())
        self.rules_url = reverse("army_rules", args=[army_state.id])
        problems = self._beside_touched(touched)
        self.problems: list[dict[str, Any]] = []
        self.problems_at: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for problem in map(self._problem, problems):
            beside = self.problems_at[problem["place"]]
            if any(other["fix"] == problem["fix"] for other in beside):
                problem["fix"] = None
            beside.append(problem)
            self.problems.append(problem)
        # The page sends these back, so that a problem stays where it appeared.
        self.touched = " ".join(row for row in dict.fromkeys(touched) if self.problems_at[row])

    def _beside_touched(self, touched: Sequence[str]) -> list[Problem]:
        if not (touched and self.report.problems):
            return self.report.problems
        rows = {row_id(entry): entry for entry in self.draft.entries}
        entries = [rows[row] for row in dict.fromkeys(touched) if row in rows]
        return [blamed_on_touched(self.draft, problem, entries) for problem in self.report.problems]

    def collection_url(self) -> str:
        return f"{reverse('collection')}?next={reverse('army', args=[self.army_state.id])}"

    @cached_property
    def reminders(self) -> dict[tuple[str, bool], dict[str, str]]:
        """For a troop, steadfast or not: its reminders by their letters, which are those of the printout."""
        marks: dict[str, str] = {}
        reminders: dict[tuple[str, bool], dict[str, str]] = {}
        for unit in self.draft.units:
            if (unit.troop, unit.steadfast) not in reminders:
                own = {}
                for text in unit_reminders(self.draft, unit):
                    marks.setdefault(text, reminder_mark(len(marks)))
                    own[marks[text]] = text
                reminders[unit.troop, unit.steadfast] = dict(sorted(own.items()))
        return reminders

    def render_row(self, template: str, row: str, key: Hashable, get_context: Callable[[], dict[str, Any]]) -> str:
        """An edit leaves most rows as they were, so closed rows are cached. `key` must hold all that one shows."""
        if row in self.opened or self.problems_at[row]:
            return render_to_string(template, get_context())
        full_key = (template, self._shared_key, key)
        if cached := _ROW_CACHE.get(full_key):
            return cached[0]
        html = render_to_string(template, get_context())
        if len(_ROW_CACHE) >= _MOST_ROWS:
            _ROW_CACHE.clear()
        _ROW_CACHE[full_key] = (html, self.rules)
        return html

    def button(self, offer: Offer) -> dict[str, str]:
        return {
            "label": offer_label(offer, self.rules),
            "edit": offer.edit.model_dump_json(),
            "confirm": self.roll_warning if isinstance(offer.edit, ROLLS) else "",
        }

    @cached_property
    def roll_warning(self) -> str:
        """C5, said before the dice fall."""
        if not self.campaign:
            return ""
        warning = _(
            "A campaign roll is final. The character stays in the roster, at whatever he costs, even if unwanted."
        )
        if clan_is_fixed(self.draft):
            return warning
        return f"{warning} " + _("It also fixes the army’s clan.")

    def _problem(self, problem: Problem) -> dict[str, Any]:
        fix = fix_for(self.draft, problem, language())
        return {
            "severity": problem.severity,
            "message": problem.message,
            "rule": problem.rule,
            "rule_url": f"{self.rules_url}#{problem.rule}",
            "place": _place(problem),
            "fix": self.button(fix) if fix else None,
        }
