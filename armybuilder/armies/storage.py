"""Between drafts and rows."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from pydantic import TypeAdapter

from armybuilder.accounts.digests import digest
from armybuilder.rules import ruleset as rules
from armybuilder.rules.army import PlayedRoster, Reward, Rulings
from armybuilder.rules.dead_ends import unmendable
from armybuilder.rules.draft import Draft, Heading
from armybuilder.rules.looks import Look
from armybuilder.rules.names import folded
from armybuilder.rules.report import Problem, Report
from armybuilder.rules.review import review
from armybuilder.wording.sheet import Byline
from armybuilder.wording.terms import army_name

from . import outlooks
from .models import Army, ImportedBattles, Revision, RuleSet, RuleVersion, Seal

Status = Literal["draft", "submitted", "in_battle", "dropped_out"]
_BATTLES = TypeAdapter(tuple[PlayedRoster, ...])
_WITH_HEAD = ("head__battles", "head__ruleset", "circle__rules__ruleset", "owner")
_STANDING_SEALS = (
    Seal.objects.filter(superseded=False)
    .select_related("revision")
    .only("army", "number", "battle_id", "rules", "rewards", "fallen", "revision__content")
    .order_by("number")
)


class Verdict(NamedTuple):
    """As much of a draft's report as a list of armies shows."""

    errors: int
    dead_end: bool


class ArmyState:
    """An army as it stands. In a campaign, its draft has the campaign's rules, and its seals for earlier battles.

    Its rosters are parsed and priced only when they are asked for.
    """

    def __init__(self, army: Army, revision: Revision, seals: Iterable[Seal] = (), draft: Draft | None = None) -> None:
        self.army = army
        self.revision = revision
        self.seals = tuple(seals)
        self.rule_version = army.circle.rules if army.circle else None
        if draft is not None:
            self.draft = self.heading = draft

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ArmyState) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def id(self) -> UUID:
        return self.army.pk

    @property
    def content(self) -> str:
        return self.revision.content

    @cached_property
    def draft(self) -> Draft:
        if not self.rule_version:
            return draft_in(self.revision)
        fought = tuple(roster_in(seal) for seal in self.seals if seal.fallen is not None)
        draft = Draft.model_validate_json(self.content)
        return draft.but(battles=fought, rewards=self.rewards, **rules_of(self.rule_version))

    @property
    def rewards(self) -> tuple[Reward, ...]:
        """W12, in a campaign: those of the battle that it is in, or else of its next one."""
        if self.in_battle:
            return rewards_in(self.seals[-1])
        return self.army.outlook.rewards

    @cached_property
    def heading(self) -> Heading | Draft:
        return Heading.model_validate_json(self.content)

    @property
    def sealed(self) -> int:
        return len(self.seals)

    @property
    def in_battle(self) -> bool:
        return bool(self.seals) and self.seals[-1].fallen is None

    @property
    def battle(self) -> int:
        """The number of the battle that its draft is for."""
        if not self.rule_version:
            return self.draft.battle
        return self.sealed if self.in_battle else self.sealed + 1

    @property
    def status(self) -> Status:
        if self.in_battle:
            return "in_battle"
        if self.army.dropped_out:
            return "dropped_out"
        return "submitted" if self.army.submitted else "draft"

    @property
    def name(self) -> str:
        return army_name(self.heading)

    @property
    def look(self) -> Look:
        if not self.rule_version:
            return self.draft.look
        ruleset = _ruleset_of(self.rule_version) or rules.standard()
        usual = Look(*self.army.given_look) if self.army.given_look else ruleset.clan[self.heading.clan].look
        return usual.but(self.heading.colour, self.heading.crest)

    @property
    def byline(self) -> Byline:
        """For its player and the campaign's members. A share link shows only the look."""
        if self.army.circle:
            return Byline(self.look, self.player, self.army.circle.name)
        return Byline(self.look, "" if self.army.owner.is_guest else self.player)

    @property
    def player(self) -> str:
        return self.army.kept_for or self.army.owner.username

    @cached_property
    def report(self) -> Report:
        return review(self.draft)

    @cached_property
    def unmendable(self) -> list[Problem]:
        """C6: the errors of its next roster that only an organiser can settle."""
        if self.report.legal:
            return []
        draft = self.draft
        if self.in_battle:
            # The roster on the table will bind it, whatever the result.
            draft = draft.but(battles=(*draft.battles, draft.roster), rewards=())
        return unmendable(draft)

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict(len(self.report.errors), bool(self.unmendable))

    def forget_rosters(self) -> None:
        """They are read again when next asked for: under a new outlook, or to spare a whole campaign's 100 MB."""
        vars(self).pop("draft", None)
        vars(self).pop("report", None)


@lru_cache(maxsize=32)
def _ruleset(content: str) -> rules.RuleSet:
    return rules.RuleSet.model_validate_json(content)


def _ruleset_of(row: RuleVersion | Revision) -> rules.RuleSet | None:
    return _ruleset(row.ruleset.content) if row.ruleset else None


def rules_of(version: RuleVersion | None) -> dict[str, Any]:
    """A campaign's rules, as the fields of an army."""
    assert version, "a circle gets its first version in the transaction that creates it"
    return {"ruleset": _ruleset_of(version), "rulings": Rulings.model_validate(version.rulings)}


def ruleset_in(version: RuleVersion | None) -> rules.RuleSet:
    return rules_of(version)["ruleset"] or rules.standard()


def draft_in(revision: Revision) -> Draft:
    draft = Draft.model_validate_json(revision.content).but(ruleset=_ruleset_of(revision))
    if revision.battles:
        return draft.but(battles=_BATTLES.validate_json(revision.battles.content))
    return draft


def rewards_in(seal: Seal) -> tuple[Reward, ...]:
    return tuple(map(Reward.model_validate, seal.rewards))


def roster_in(seal: Seal) -> PlayedRoster:
    # Read as a file's roster, which has no unit keys.
    roster = PlayedRoster.model_validate_json(seal.revision.content, extra="ignore")
    return roster.but(fallen=tuple(seal.fallen or ()), rewards=rewards_in(seal))


def prefetch_seals(armies: list[Army]) -> None:
    """It passes over those that have theirs."""
    wanted = [army for army in armies if not hasattr(army, "standing_seals")]
    if wanted:
        prefetch_related_objects(wanted, Prefetch("seals", _STANDING_SEALS.all(), to_attr="standing_seals"))


def load(armies: QuerySet[Army]) -> list[ArmyState]:
    """One query, one more if any of them is in a campaign, and those of their outlooks."""
    rows = list(armies.select_related(*_WITH_HEAD))
    prefetch_seals([army for army in rows if army.circle])
    outlooks.prefetch(rows)
    army_states = []
    for army in rows:
        assert army.head, "an army gets its first revision in the transaction that creates it"
        army_states.append(ArmyState(army, army.head, army.standing_seals if army.circle else ()))
    return army_states


def lock(armies: QuerySet[Army]) -> list[ArmyState]:
    # Read after the lock is held: a query that waits for one would join the new row to the old revision.
    if connection.features.has_select_for_update:
        list(armies.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
    return load(armies)


def reload(army_state: ArmyState) -> ArmyState:
    return load(Army.objects.filter(pk=army_state.id))[0]


def update(army_state: ArmyState, **fields: Any) -> None:
    """Sets fields of the army's own row. The caller holds its lock."""
    for name, value in fields.items():
        setattr(army_state.army, name, value)
    army_state.army.save(update_fields=list(fields))


def searchable(text: str) -> str:
    """Without case or accents, so that "armee" finds "Armée" and "клен" finds "Клён"."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(text)) if c != "\0" and not unicodedata.combining(c))


def _names(draft: Draft) -> list[str]:
    clan = [draft.clan_rules.label.read(code) for code, _name in settings.LANGUAGES]
    return [draft.name, draft.general, *clan, *(entry.name for entry in draft.entries)]


def ruleset_row(ruleset: rules.RuleSet) -> RuleSet:
    content = ruleset.model_dump_json()
    return RuleSet.objects.get_or_create(digest=digest(content), defaults={"content": content})[0]


def append(
    army: Army, last: ArmyState | None, draft: Draft, undo_to: int | None = None, redo_to: int | None = None
) -> ArmyState:
    """Makes the draft the army's newest revision; without `undo_to`, undo stops there. The caller holds the lock."""
    apart = {"battles", "ruleset"}
    if army.circle_id:
        apart.add("rewards")
    revision = Revision(
        army=army,
        number=last.revision.number + 1 if last else 1,
        content=draft.model_dump_json(exclude=apart, exclude_defaults=True),
        undo_to=undo_to,
        redo_to=redo_to,
    )
    # A campaign army's battles and rule set are its seals and its circle's, and its rewards are worked out.
    if not army.circle_id:
        if last and last.revision.battles and last.draft.battles == draft.battles:
            revision.battles = last.revision.battles
        elif draft.battles:
            content = _BATTLES.dump_json(draft.battles, exclude_defaults=True).decode()
            revision.battles = ImportedBattles.objects.create(army=army, content=content)
        if last and last.revision.ruleset and last.draft.ruleset is draft.ruleset:
            revision.ruleset = last.revision.ruleset
        elif draft.ruleset:
            revision.ruleset = ruleset_row(draft.ruleset)
    revision.save()
    army.head = revision
    if not last or _names(last.draft) != _names(draft):
        army.search_text = searchable("\n".join(_names(draft)))
    army.save(update_fields=["head", "search_text", "updated"])
    return ArmyState(army, revision, last.seals if last else (), draft)
