"""What is measured."""

from functools import cache
from itertools import cycle
from random import Random
from typing import NamedTuple
from uuid import uuid4

from django.db import transaction

from armybuilder.armies.models import Army, Revision

from ..armies import large_army, played
from ..clients import ok
from ..club import Club, Player
from ..factories import UserFactory, draft_of


def veteran(units=20, characters=8, battles=5):
    file = large_army(units, characters)
    for _ in range(battles):
        file = played(file)
    return file


def campaign(armies, rounds=2):
    """In the round after those fought, with every roster as large as the builder's target."""
    club = Club()
    ids = [ok(club.post("kept", {"player": f"P{n}", "file": large_army()}))["army"] for n in range(armies)]
    keeper = club.organiser.user
    for number in range(rounds + 1):
        round_ = ok(club.post("rounds", {"pairing": "swiss"}))
        ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
        for battle in round_["battles"] if number < rounds else ():
            ok(club.organiser.post(f"battles/{battle['id']}/record/", {"winner": 0, "date": "2026-01-01"}))
    organiser = UserFactory()
    assert club.post("organisers", {"username": organiser.username}).status_code == 204
    return club.id, organiser, ids[0], keeper


class Season(NamedTuple):
    club: Club
    players: list[Player]
    round: dict


@cache
def season(armies):
    """Each army has its own player, 11 units and 5 characters. Ten rounds are fought, and the next is published."""
    club = Club()
    players = [club.join(f"Войско {number}", large_army(11, 5)) for number in range(armies)]
    chance = Random(1)
    for number in range(11):
        round_ = ok(club.post("rounds", {"pairing": "swiss"}))
        ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
        for battle in round_["battles"] if number < 10 else ():
            result = {"winner": chance.randrange(2), "date": "2026-01-01"}
            ok(club.organiser.post(f"battles/{battle['id']}/record/", result))
    return Season(club, players, round_)


def resizing(owner, army):
    """Endless edits, no two in a row of which give the same roster."""
    keys = [unit.key for unit in draft_of(owner, army).units[4:]]
    return cycle([{"op": "resize_unit", "unit": key, "by": by} for by in (1, 1, 1, 1, -1, -1, -1, -1) for key in keys])


@transaction.atomic
def crowd(like, count):
    """Many armies of many players, each a copy of one revision."""
    content = Army.objects.get(pk=like).head.content
    owners = cycle([UserFactory() for _ in range(count // 10)])
    armies = Army.objects.bulk_create(Army(id=uuid4(), owner=next(owners)) for _ in range(count))
    heads = Revision.objects.bulk_create(Revision(army=army, number=1, content=content) for army in armies)
    for army, head in zip(armies, heads, strict=True):
        army.head = head
    Army.objects.bulk_update(armies, ["head"], batch_size=500)
