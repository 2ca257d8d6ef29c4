"""Small wars for the tests."""

from uuid import UUID

import pytest

from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import Words
from campaigns.war.rules.holdings import Holdings
from campaigns.war.rules.maps import Map, Province, japan, theatre_of
from campaigns.war.rules.situation import Situation

ARMIES = [UUID(int=number) for number in range(1, 257)]
A, B, C, D = ARMIES[:4]
TEAMS = [UUID(int=number) for number in range(1001, 1005)]
EAST, WEST = TEAMS[:2]
BATTLE = UUID(int=2000)

KISO = theatre_of(japan(), ["owari", "mino", "omi", "ise", "iga", "echizen"])
DEAL = Holdings({"owari": A, "mino": A, "echizen": B, "omi": B}, {A: "owari", B: "echizen"})


def kiso(holdings=DEAL, team_of=None, claimed=()):
    return Situation(KISO, holdings, team_of or {}, frozenset(claimed))


def placed(key, x=0, y=0, **fields):
    """A province on an organiser's picture."""
    return Province(**{"key": key, "label": Words(en=key.title()), "at": (x, y), **fields})


def picture(*provinces):
    return Map(view=(0, 0, 1600, 1200), provinces=provinces)


def some_teams(chance, armies):
    return {army: chance.choice(TEAMS[:2]) for army in armies if chance.random() < 0.6}


def refusal(action, *arguments):
    """Its code and values, with provinces by their English names."""
    with pytest.raises(Refused) as raised:
        action(*arguments)
    values = dict(raised.value.values)
    if "province" in values:
        values["province"] = values["province"].en
    if "provinces" in values:
        values["provinces"] = [label.en for label in values["provinces"]]
    return raised.value.code, values
