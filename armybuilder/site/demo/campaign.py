"""A campaign of five armies in its third round, made through the same services as any other."""

import json
from datetime import timedelta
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
from battles.encounters import house
from campaigns import entries, rounds
from campaigns import services as campaigns
from campaigns.board import as_member

# Each round's battles: name, the two armies by their place in the file, the winning side, and the dead.
_ROUNDS: list[list[tuple[str, int, int, int | None, dict[int, list[str]]]]] = [
    [("Siege of Fukushima", 0, 1, 1, {0: ["akira"]}), ("Narai Bridge", 2, 4, 0, {})],
    [("Cedar Slopes", 3, 4, None, {3: ["yori"]}), ("Suhara Fields", 0, 2, 0, {2: ["noboru"]})],
    [("Ford of Agematsu", 0, 3, None, {}), ("Torii Pass", 1, 2, None, {})],
]
_BYES = (3, 1, 4)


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

    def _pair(self, number: int) -> list[UUID]:
        day = timezone.now() + timedelta(days=14 * (number - len(_ROUNDS)) + 7)
        data = rounds.NewRound(date=day.date(), deadline=day.replace(hour=9, minute=0, second=0, microsecond=0))
        round_ = rounds.propose(self.organiser, self.campaign, data)
        planned = [
            rounds.NewBattle(sides=((self.armies[one],), (self.armies[other],)), round=number, name=name)
            for name, one, other, _winner, _fallen in _ROUNDS[number - 1]
        ]
        battle_ids = [rounds.plan(self.organiser, self.campaign, battle).pk for battle in planned]
        rounds.set_bye(self.organiser, round_.pk, rounds.ByeWish(army=self.armies[_BYES[number - 1]]))
        rounds.publish(self.organiser, round_.pk)
        return battle_ids

    def _fight(self, number: int) -> None:
        for battle_id, (_name, one, other, winner, fallen) in zip(self._pair(number), _ROUNDS[number - 1], strict=True):
            for army in (one, other):
                submissions.submit(self.players[army], self.armies[army])
                battles.start(self.players[army], battle_id, battles.Start())
            for army in (one, other):
                claim = results.Claim(winner=winner, fallen={self.armies[army]: tuple(fallen.get(army, ()))})
                results.report(self.players[army], battle_id, claim)

    def play(self) -> None:
        self._fight(1)
        self._edit(0, "change_character", character="bunzo", set={"office": "karo"})
        self._edit(0, "transfer", unit=1, to=9, figures=5)
        self._edit(0, "upgrade_unit", unit=3, upgrade="mastery", on=False)
        for upgrade in ("equipment", "morale"):
            self._edit(0, "upgrade_unit", unit=8, upgrade=upgrade)
        self._edit(0, "clear_reinforcement")
        self._edit(0, "add_unit", part="reinforcement", troop="cavalry", figures=18)
        self._fight(2)
        self._pair(3)
        house.pick(self.organiser, self.campaign, house.Refereeing(system="roll_and_keep"))
        self._edit(2, "add_unit", part="reinforcement", troop="heavy_cavalry", figures=6)
        for army in (1, 3):
            submissions.submit(self.players[army], self.armies[army])
