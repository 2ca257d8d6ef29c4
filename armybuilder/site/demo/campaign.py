"""A war of six armies on the map, in its third round, made through the same services as any other."""

import json
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from importlib.resources import files
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from armybuilder.accounts.models import User
from armybuilder.armies import access, services
from armybuilder.armies.in_campaign import submissions
from armybuilder.rules.army import FORMAT
from armybuilder.rules.edits import read_edit
from armybuilder.rules.references import read_army
from battles import results
from battles import services as battles
from battles.battle_states import BattleState
from battles.encounters import house
from battles.plans import drafting
from battles.plans import services as plans
from battles.plans.rules.edits import PlanEdit
from battles.scenarios import objectives
from campaigns import entries, rounds
from campaigns import services as campaigns
from campaigns.board import as_member
from campaigns.war import dealing, orders, teams
from campaigns.war.rules.orders import MOST_ORDERS, may_order
from campaigns.war.rules.rewards import RewardRates

from .story import tell_the_story

# Armies go by their place in the file.
_TEAMS = {"Eastern Army": (0, 2, 4), "Western Army": (1, 3, 5)}
# For each round that is fought: the armies, strongest that day first, and the dead.
_FORTUNES: list[tuple[tuple[int, ...], dict[int, tuple[str, ...]]]] = [
    ((2, 1, 3, 4, 5, 0), {0: ("akira",)}),
    ((0, 5, 2, 3, 1, 4), {3: ("yori",), 2: ("noboru",)}),
]
_REWARDS = RewardRates(loss=Decimal(5), koku=Decimal(1))
_WRITTEN_ORDERS = "Hold the centre until their horse is spent, then turn the left wing."


class SignIn(NamedTuple):
    role: str
    name: str
    password: str


def _sign_in(role: str) -> SignIn:
    # Different on every site, yet it can be printed again at each start.
    return SignIn(role, f"demo-{role}", salted_hmac("demo", role).hexdigest()[:12])


@transaction.atomic
def load_demo() -> list[SignIn]:
    sign_ins = [_sign_in("organiser"), _sign_in("player")]
    users = {user.folded_name: user for user in User.objects.filter(folded_name__startswith="demo-")}
    if users:
        return [s for s in sign_ins if s.name in users and users[s.name].check_password(s.password)]
    _Demo(*(User.objects.create_user(s.name, password=s.password) for s in sign_ins)).play()
    return sign_ins


class _Demo:
    def __init__(self, organiser: User, player: User) -> None:
        self.organiser = organiser
        self.campaign = campaigns.found(organiser, campaigns.NewCampaign(name="The Kiso Valley War"))
        army_files = json.loads((files(__package__) / "armies.json").read_bytes())
        self.players = [player, *(User.objects.create_user(f"demo-rival-{n}") for n in range(1, len(army_files)))]
        self.armies = [self._join(user, file) for user, file in zip(self.players, army_files, strict=True)]

    def _join(self, user: User, file: dict[str, Any]) -> UUID:
        army_id = services.create(user, read_army({"format": FORMAT, **file})).army.pk
        invite = as_member(self.organiser, self.campaign).campaign.invite_token
        entries.join(user, self.campaign, entries.NewEntry(invite=invite, army=army_id))
        for character in file["characters"]:
            services.edit(user, army_id, read_edit({"op": "roll", "character": character["id"]}))
        return army_id

    def _edit(self, army: int, op: str, **fields: Any) -> None:
        """`unit` and `to` are given as numbers."""
        user, army_id = self.players[army], self.armies[army]
        keys = {unit.number: unit.key for unit in access.read_army(user, army_id).draft.units}
        fields |= {name: keys[fields[name]] for name in ("unit", "to") if name in fields}
        services.edit(user, army_id, read_edit({"op": op, **fields}))

    def _go_to_war(self) -> None:
        settings = campaigns.Settings(scenarios=True, plans=True, rewards=_REWARDS)
        campaigns.change_settings(self.organiser, self.campaign, settings)
        for name, armies in _TEAMS.items():
            team = teams.NewTeam(name=name, armies=tuple(self.armies[army] for army in armies))
            teams.create(self.organiser, self.campaign, team)
        dealing.set_up(self.organiser, self.campaign, dealing.Setup(centre="mino"))

    def _give_orders(self, armies: Iterable[int]) -> None:
        for army in armies:
            board, _army_state = orders.as_owner(self.players[army], self.armies[army])
            richest = may_order(board.war.situation(), self.armies[army])[:MOST_ORDERS]
            orders.give(self.players[army], self.armies[army], orders.NewOrders(provinces=tuple(richest)))

    def _pair(self, number: int) -> list[BattleState]:
        self._give_orders(range(len(self.armies)))
        day = timezone.now() + timedelta(days=14 * (number - len(_FORTUNES) - 1) + 7)
        deadline = day.replace(hour=9, minute=0, second=0, microsecond=0)
        data = rounds.NewRound(pairing="map", date=day.date(), deadline=deadline)
        round_ = rounds.propose(self.organiser, self.campaign, data)
        rounds.suit_scenarios(self.organiser, round_.pk)
        rounds.publish(self.organiser, round_.pk)
        paired = as_member(self.organiser, self.campaign).battles_in(round_)
        for battle_state in paired if day < timezone.now() else ():
            battles.describe(self.organiser, battle_state.id, battles.BattleDetails(date=day.date()))
        return paired

    def _places_of(self, battle_state: BattleState) -> list[int]:
        return [self.armies.index(army_state.id) for army_state in battle_state.armies]

    def _deploy(self, battle_state: BattleState) -> None:
        armies = self._places_of(battle_state)
        for army in armies:
            submissions.submit(self.players[army], self.armies[army])
            battles.start(self.players[army], battle_state.id, battles.Start())
        for army in armies:
            address = self.players[army], battle_state.id, self.armies[army]
            drafting.edit(*address, PlanEdit(orders=_WRITTEN_ORDERS))
            plans.deploy(*address, plans.Deployment(proposal=True))

    def _fight(self, number: int) -> None:
        strongest_first, fallen = _FORTUNES[number - 1]
        for battle_state in self._pair(number):
            self._deploy(battle_state)
            armies = self._places_of(battle_state)
            winner = armies.index(min(armies, key=strongest_first.index))
            achieved: list[tuple[int, ...]] = [(), ()]
            achieved[winner] = tuple(place for place, _text in objectives.open_to(battle_state.battle, winner)[:2])
            for army in armies:
                user, army_id = self.players[army], self.armies[army]
                plans.seal(user, battle_state.id, army_id, plans.Sealing())
                dead = {army_id: fallen.get(army, ())}
                claim = results.Claim(winner=winner, fallen=dead, objectives=tuple(achieved))
                results.report(user, battle_state.id, claim)

    def play(self) -> None:
        self._go_to_war()
        self._fight(1)
        self._edit(0, "change_character", character="bunzo", set={"office": "karo"})
        self._edit(0, "transfer", unit=1, to=9, figures=5)
        self._edit(0, "upgrade_unit", unit=3, upgrade="mastery", on=False)
        for upgrade in ("equipment", "morale"):
            self._edit(0, "upgrade_unit", unit=8, upgrade=upgrade)
        self._edit(0, "clear_reinforcement")
        self._edit(0, "add_unit", part="reinforcement", troop="cavalry", figures=18)
        self._fight(2)
        third_round = self._pair(3)
        house.pick(self.organiser, self.campaign, house.Refereeing(system="roll_and_keep"))
        # The visitor's own battle is still to be prepared, and another is under way.
        others = [battle_state for battle_state in third_round if 0 not in self._places_of(battle_state)]
        self._deploy(others[0])
        waiting, overspent = self._places_of(others[1])
        submissions.submit(self.players[waiting], self.armies[waiting])
        self._edit(overspent, "add_unit", part="reinforcement", troop="heavy_cavalry", figures=10)
        self._give_orders(self._places_of(others[0]))
        tell_the_story(self.organiser, self.campaign)
