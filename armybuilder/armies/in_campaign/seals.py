"""C10: rosters as they were played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from pydantic import Field

from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.changes import Change, changes_since, heading_changes
from armybuilder.rules.draft import Draft
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.reading import Fault, Unreadable, read
from armybuilder.rules.report import Problem, Report
from armybuilder.rules.review import review
from armybuilder.rules.secrecy import without_notes
from armybuilder.rules.values import Positive, Value
from armybuilder.web.errors import not_found
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.problems import worded

from ..models import Revision, RuleVersion, Seal
from ..storage import ArmyState, rewards_in, rules_of, update


def seal(army_state: ArmyState, battle_id: UUID | None, fallen: Iterable[str] | None = None) -> Seal:
    """Points at the newest revision, and copies nothing."""
    assert army_state.army.circle
    update(army_state, submitted=None, returned_with="", roll_requests=[])
    return Seal.objects.create(
        army=army_state.army,
        number=army_state.draft.battle,
        battle_id=battle_id,
        revision=army_state.revision,
        rules_id=army_state.army.circle.rules_id or 0,
        report=army_state.report.model_dump_json(),
        rewards=[reward.model_dump(mode="json") for reward in army_state.draft.rewards],
        fallen=None if fallen is None else list(fallen),
    )


def supersede(old: Seal, **changes: list[str] | Revision | str) -> None:
    """The old row stays readable. With no changes nothing takes its place, as when a battle is cancelled."""
    row = Seal.objects.get(pk=old.pk)
    Seal.objects.filter(pk=old.pk).update(superseded=True)
    if changes:
        kept = {
            name: getattr(row, name)
            for name in ("army", "number", "battle_id", "revision", "rules", "report", "rewards", "fallen")
        }
        Seal.objects.create(**{**kept, **changes})


@dataclass(frozen=True)
class Roster:
    """One of an army's rosters, with the report that it had. Only a campaign's earlier ones have a seal."""

    army: ArmyFile
    report: Report
    fallen: tuple[str, ...] | None = None
    seal: Seal | None = None

    def with_notes_if(self, wanted: bool) -> "Roster":
        return self if wanted else replace(self, army=without_notes(self.army))

    @property
    def number(self) -> int:
        return self.army.battle


def army_as_sealed(army_state: ArmyState, row: Seal, version: RuleVersion) -> Draft:
    """With its notes. `version` is the seal's own."""
    then = Draft.model_validate_json(row.revision.content)
    return then.but(battles=army_state.draft.battles[: row.number - 1], rewards=rewards_in(row), **rules_of(version))


def _as_sealed(army_state: ArmyState, row: Seal) -> Roster:
    """Names, rules and report are those of the day."""
    army = army_as_sealed(army_state, row, row.rules)
    report = worded(Report.model_validate_json(row.report), army.rules)
    return Roster(army.as_file(), report, None if row.fallen is None else tuple(row.fallen), row)


def seal_rows(army_state: ArmyState, through: int) -> list[Seal]:
    """Superseded ones too, oldest first."""
    if not army_state.army.circle:
        return []
    rows = army_state.army.seals.filter(number__lte=through)
    return list(rows.select_related("revision", "rules__ruleset").order_by("pk"))


def rosters(army_state: ArmyState, through: int, rows: list[Seal] | None = None, notes: bool = False) -> list[Roster]:
    """The army's rosters up to that number, oldest first. The draft, if it is reached, comes last.

    Here and below they come without their notes unless these are asked for, so that no page shows them by oversight.
    """
    draft = army_state.draft
    if army_state.army.circle:
        standing = (row for row in (seal_rows(army_state, through) if rows is None else rows) if not row.superseded)
        found = [_as_sealed(army_state, row) for row in sorted(standing, key=lambda row: row.number)]
    else:
        earlier = [(draft.before_battle(n), battle.fallen) for n, battle in enumerate(draft.battles[:through], 1)]
        found = [Roster(army, worded(review(army), army.rules), fallen) for army, fallen in earlier]
    if through >= draft.battle and not army_state.in_battle:
        found.append(Roster(draft.as_file(), worded(army_state.report, draft.rules)))
    return [roster.with_notes_if(notes) for roster in found]


def roster_numbered(army_state: ArmyState, through: int, number: int, notes: bool = False) -> Roster:
    if not 1 <= number <= through:
        raise not_found()
    rows = None
    if army_state.army.circle:
        # Only the one that is asked for, unless it is the draft.
        standing = army_state.army.seals.filter(number=number, superseded=False)
        rows = list(standing.select_related("revision", "rules__ruleset"))
    return rosters(army_state, number, rows, notes)[-1]


def changes_to(army_state: ArmyState, army: ArmyFile, since: int) -> list[Change]:
    if since >= army.battle:
        return []
    changes = changes_since(army, since)
    # Only a seal remembers the name and the general of the day.
    if army_state.seals:
        then = Draft.model_validate_json(army_state.seals[since - 1].revision.content)
        changes = heading_changes(then, army) + changes
    return worded_changes(changes, army.rules)


def conflicts(army_state: ArmyState, roster: Roster) -> list[Problem]:
    """C14: the errors that a sealed roster has gained since, because the battles before it were corrected."""
    if not roster.seal:
        return []
    corrections = army_state.draft.corrections.but(lock=roster.army.corrections.lock)
    known = {(problem.code, problem.subject) for problem in roster.report.errors}
    now = worded(review(roster.army.but(corrections=corrections)), roster.army.rules)
    return [problem for problem in now.errors if (problem.code, problem.subject) not in known]


def earlier_versions(army_state: ArmyState, rows: list[Seal], notes: bool = False) -> list[Roster]:
    """What corrected rosters were before. A cancelled battle's roster went back to being a draft, and is not one."""
    standing = {(row.number, row.battle_id): row.revision_id for row in rows if not row.superseded}
    old = {
        row.revision_id: row
        for row in rows
        if row.fallen is not None and standing.get((row.number, row.battle_id), row.revision_id) != row.revision_id
    }
    return [_as_sealed(army_state, row).with_notes_if(notes) for row in old.values()]


class _Span(Value):
    since: Positive = Field(alias="from")
    to: Positive


def compared(
    army_state: ArmyState, through: int, query: Mapping[str, Any], in_hand: Sequence[Roster] = (), notes: bool = False
) -> tuple[int, Roster]:
    """The earlier number and the later roster that a query's `from` and `to` name. One in hand is not read again."""
    to = army_state.draft.battle if query.get("to", "next") == "next" else typed_number(query["to"])
    if "from" in query:
        since = typed_number(query["from"])
    elif isinstance(to, int):
        since = max(to - 1, 1)
    else:
        since = 1
    span = read(_Span, {"from": since, "to": to})
    roster = next((roster for roster in in_hand if roster.number == span.to), None)
    roster = roster or roster_numbered(army_state, through, span.to, notes)
    if span.since > span.to:
        raise Unreadable(Fault(place="from", code="too_large", found=str(span.since), limit=span.to))
    return span.since, roster
