"""C16: the campaign's record, written by the services and read through each viewer's eyes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from armybuilder.rules.changes import Change
from armybuilder.rules.values import Value
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.events import headline

from ..access import Viewer, plays
from ..models import Circle, Event, RuleVersion
from ..storage import ArmyState, ruleset_in


def log(
    viewer: Viewer,
    code: str,
    army_state: ArmyState | None = None,
    *,
    involves: Iterable[ArmyState] = (),
    details: Iterable[Change] = (),
    reason: str = "",
    roster: int | None = None,
    of_draft: bool = False,
    private: bool = False,
    **values: Any,
) -> None:
    """`values` go into the headline. With a `roster` number, details and reason are as secret as that roster."""
    assert viewer.user
    assert viewer.member
    concerned = [army_state] if army_state else involves
    Event.objects.create(
        circle_id=viewer.member.circle_id,
        code=code,
        values=Change(code=code, values=values).model_dump(mode="json")["values"],
        actor=viewer.user,
        actor_name=viewer.user.username,
        own=viewer.organiser and any(plays(viewer.user, army) for army in concerned),
        army=army_state.army if army_state else None,
        army_name=army_state.name if army_state else "",
        roster=roster,
        of_draft=of_draft,
        private=private,
        details=[change.model_dump(mode="json", exclude={"message"}) for change in details],
        reason=reason,
    )


class ChronicleEntry(Value):
    code: str
    message: str
    army: UUID | None
    details: list[Change]
    reason: str
    by: str
    own_army: bool
    created: datetime


class Chronicle:
    def __init__(self, circle: Circle, viewer: Viewer, armies: Sequence[ArmyState]) -> None:
        self._circle = circle
        self._drafts = {army_state.id for army_state in armies if viewer.sees_draft(army_state)}
        self._through = {army_state.id: viewer.sees_through(army_state) for army_state in armies}

    def events(self) -> QuerySet[Event]:
        """Newest first."""
        by_number: dict[int, list[UUID]] = defaultdict(list)
        for army_id, number in self._through.items():
            by_number[number].append(army_id)
        visible = Q(private=False)
        for number, army_ids in by_number.items():
            visible |= Q(army__in=army_ids, roster__lte=number)
        return Event.objects.filter(visible, circle=self._circle).order_by("-pk")

    @cached_property
    def _earlier_versions(self) -> list[RuleVersion]:
        return list(self._circle.rule_versions.select_related("ruleset").order_by("number"))

    @cached_property
    def _rule_changes(self) -> list[int]:
        """The ids of the events that began the second version, the third, and so on."""
        return list(self._circle.events.filter(code="rules").order_by("pk").values_list("pk", flat=True))

    def _details(self, event: Event) -> list[Change]:
        """In the words of the rules as they were then."""
        if not event.details:
            return []
        version = self._circle.rules
        if version and version.number > 1:
            number = 1 + bisect_right(self._rule_changes, event.pk)
            if number < version.number:
                version = self._earlier_versions[number - 1]
        return worded_changes(map(Change.model_validate, event.details), ruleset_in(version))

    def entry(self, event: Event) -> ChronicleEntry:
        shown = event.roster is None or (
            event.army_id is not None and event.roster <= self._through.get(event.army_id, 0)
        )
        shown = shown and (not event.of_draft or event.army_id in self._drafts)
        return ChronicleEntry(
            code=event.code,
            message=headline(event.code, event.army_name, event.values),
            army=event.army_id,
            details=self._details(event) if shown else [],
            reason=event.reason if shown else "",
            by=event.actor_name,
            own_army=event.own,
            created=event.created,
        )
