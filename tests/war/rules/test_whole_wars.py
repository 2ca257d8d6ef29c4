from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from campaigns.pairing import Field
from campaigns.war.rules.claims import check_claims, choose_claims
from campaigns.war.rules.dealing import propose_deal, propose_theatre
from campaigns.war.rules.holdings import Cession, Result, changed_hands, replay
from campaigns.war.rules.map_pairing import by_the_map
from campaigns.war.rules.maps import japan
from campaigns.war.rules.orders import check_orders, may_order
from campaigns.war.rules.rewards import RewardRates, earned
from campaigns.war.rules.situation import Situation

from .wars import ARMIES, BATTLE, DEAL, KISO, A, B, kiso, some_teams


def test_the_worked_case():
    def limits(holdings, outcomes):
        found = []
        for army, outcome in zip((A, B), outcomes, strict=True):
            lines = earned(RewardRates(loss=5, koku=1), outcome, holdings.koku_outside_home(KISO, army))
            found.append(50 + sum(line.points for line in lines))
        return found

    orders = {A: ["omi", "ise"], B: ["iga"]}
    for army, provinces in orders.items():
        check_orders(kiso(), army, provinces)
    (stakes,) = choose_claims(kiso(), [([A], [B])], orders, [A, B])
    assert (stakes.provinces, stakes.attacker) == (("omi", "iga"), 1)
    assert limits(DEAL, [None, None]) == [53, 53]

    result = Result(BATTLE, 1, ([A], [B]), stakes.provinces, winner=0)
    won = replay(DEAL, [result]).holdings
    assert (won.holders["omi"], limits(won, ["win", "loss"])) == (A, [56, 55])

    corrected = replay(DEAL, [replace(result, winner=1)]).holdings
    assert changed_hands(won, corrected) == {"omi": (A, B), "iga": (None, B)}
    assert limits(corrected, ["loss", "win"]) == [58, 54]


class War:
    """Its rounds overlap, its last army has no home, and its organiser cedes at whim."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.armies = ARMIES[: self.chance.randint(3, 8)]
        self.team_of = some_teams(self.chance, self.armies)
        centre = self.chance.choice(japan().provinces).key
        self.theatre = propose_theatre(japan(), centre, self.chance.randint(2, len(self.armies)))
        self.deal = propose_deal(self.theatre, self.armies[:-1], self.team_of)
        self.events, self.unfinished, self.round = [], [], 0

    def situation(self):
        claimed = frozenset(key for battle in self.unfinished for key in battle.claims if key)
        return Situation(self.theatre, replay(self.deal, self.events).holdings, self.team_of, claimed)

    def publish(self):
        self.round += 1
        situation, ranked = self.situation(), self.chance.sample(self.armies, len(self.armies))
        orders = {}
        for army in ranked:
            allowed = may_order(situation, army)
            orders[army] = self.chance.sample(allowed, min(len(allowed), self.chance.randint(0, 3)))
        field = Field(ranked, dict.fromkeys(ranked, Decimal(0)), Counter(), Counter())
        battles = [([one], [other]) for one, other in by_the_map(field, situation, orders, {})]
        for sides, stakes in zip(battles, choose_claims(situation, battles, orders, ranked), strict=True):
            check_claims(situation, sides, stakes.provinces)
            self.unfinished.append(Result(BATTLE, self.round, sides, stakes.provinces, None))

    def finish(self):
        battle = self.unfinished.pop(self.chance.randrange(len(self.unfinished)))
        self.events.append(replace(battle, winner=self.chance.choice([0, 0, 1, 1, None])))

    def cede(self):
        province, army = self.chance.choice(list(self.theatre.provinces)), self.chance.choice([None, *self.armies])
        self.events.append(Cession(self.round, province, army, home=self.chance.random() < 0.3))

    def step(self):
        if not self.unfinished:
            self.publish()
        else:
            self.chance.choices([self.finish, self.cede, self.publish], [8, 2, 1])[0]()


@pytest.mark.parametrize("seed", range(12))
def test_land_has_one_holder_no_battle_takes_a_home_and_nothing_is_claimed_twice(seed):
    war = War(seed)
    for _ in range(60):
        before, known = war.situation().holdings, len(war.events)
        war.step()
        now = war.situation().holdings

        land = list(now.homes.values())
        for army in war.armies:
            land += now.koku_outside_home(war.theatre, army)
        assert sorted(land) == sorted(now.holders)
        assert all(now.holders[home] == army for army, home in now.homes.items())
        if not any(isinstance(event, Cession) for event in war.events[known:]):
            assert now.homes == before.homes
        claims = [key for battle in war.unfinished for key in set(battle.claims) if key]
        assert len(claims) == len(set(claims))


def played_by_hand(deal, events):
    """W10 once more, as an umpire would move pins on a wall map."""
    pins = {key: (army, deal.homes[army] == key) for key, army in deal.holders.items()}
    for event in events:
        if isinstance(event, Cession):
            if event.home:
                pins = {key: (army, home and army != event.army) for key, (army, home) in pins.items()}
            pins[event.province] = (event.army, bool(event.army and event.home))
        elif event.winner is not None and (claim := event.claims[event.winner]):
            holder, home = pins.get(claim, (None, False))
            if not home and holder in (None, *event.sides[1 - event.winner]):
                pins[claim] = (event.sides[event.winner][0], False)
    return {key: pin for key, pin in pins.items() if pin[0]}


@pytest.mark.parametrize("seed", range(12, 18))
def test_a_corrected_result_gives_what_playing_it_that_way_would_have(seed):
    war = War(seed)
    for _ in range(50):
        war.step()
    results = [place for place, event in enumerate(war.events) if isinstance(event, Result)]
    assert len(results) > 10
    for place in results:
        war.events[place] = replace(war.events[place], winner=war.chance.choice([0, 1, None]))
        holdings = replay(war.deal, war.events).holdings
        pins = {key: (army, holdings.is_home(key)) for key, army in holdings.holders.items()}
        assert pins == played_by_hand(war.deal, war.events)
