"""A battle as one viewer may see it. Pages and API both show this, so neither can show more."""

import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import Status, Stored
from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from .bouts import Bout, sees_roster
from .models import Result, State
from .results import Casualties, casualties_in, roster_of


class SaidResult(Value):
    winner: int | None
    disputes: bool
    comment: str


class Fighter(Value):
    army: UUID
    name: str
    clan: str
    yours: bool
    status: Status | None = Field(description="In its campaign, for members.")
    errors: int | None = Field(description="How many its draft has: for its player and the organisers.")
    ready: bool
    roster: int | None
    roster_visible: bool
    claim: SaidResult | None
    fallen_count: int
    casualties: Casualties | None
    fallen_names: list[str]


class BattleShape(Value):
    id: UUID
    campaign: UUID | None
    round: int | None
    name: str
    place: str
    date: datetime.date | None
    report: str
    state: Literal["proposed", "planned", "started", "finished", "called_off"]
    disputed: bool
    forfeit: bool
    winner: int | None
    sides: list[list[Fighter]]
    challenge: str | None


class BattlePage(Page[BattleShape]):
    pass


def _fighter(bout: Bout, viewer: Viewer, current: Stored, takes_part: bool) -> Fighter:
    army_id, seal = current.army.pk, bout.seal_of(current)
    claim: Result | None = bout.claims.get(army_id)
    visible = sees_roster(viewer, bout, current)
    casualties = casualties_in(bout.battle.result or (claim if visible else None), army_id)
    characters = roster_of(bout, current).characters if visible and casualties.fallen else ()
    return Fighter(
        army=army_id,
        name=current.name,
        clan=current.draft.clan,
        yours=viewer.owns(current),
        status=current.status if viewer.member else None,
        errors=viewer.errors_of(current) if bout.battle.state == State.PLANNED else None,
        ready=army_id in bout.ready,
        roster=seal.number if seal else None,
        roster_visible=visible,
        claim=claim and SaidResult(winner=claim.winner, disputes=claim.disputes, comment=claim.comment * takes_part),
        fallen_count=len(casualties.fallen),
        casualties=casualties if visible else None,
        fallen_names=[character.tag for character in characters if character.id in casualties.fallen],
    )


def battle_shape(bout: Bout, viewer: Viewer) -> BattleShape:
    battle = bout.battle
    takes_part = viewer.organiser or any(map(viewer.owns, bout.armies))
    return BattleShape.model_validate(
        {
            **{
                field: getattr(battle, field) for field in ("id", "round", "name", "place", "date", "report", "forfeit")
            },
            "campaign": battle.circle_id,
            "state": str(battle.state),
            "disputed": bout.disputed,
            "winner": battle.result.winner if battle.result else None,
            "sides": [[_fighter(bout, viewer, current, takes_part) for current in side] for side in bout.sides],
            "challenge": battle.challenge_token,
        }
    )
