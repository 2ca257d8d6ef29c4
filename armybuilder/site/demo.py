"""Something to look at on a new site, made through the same services as a player's own armies."""

import json
from importlib.resources import files
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.crypto import salted_hmac

from armybuilder.accounts.models import User
from armybuilder.armies import services
from armybuilder.armies.storage import Stored
from armybuilder.rules.army import FORMAT
from armybuilder.rules.edits.characters import RollCharacter
from armybuilder.rules.references import read_army


class SignIn(NamedTuple):
    role: str
    name: str
    password: str


def _sign_in(role: str, name: str) -> SignIn:
    # Different on every site, yet it can be printed again at each start.
    return SignIn(role, name, salted_hmac("demo", name).hexdigest()[:12])


@transaction.atomic
def load_demo() -> list[SignIn]:
    player = _sign_in("player", "demo")
    if user := User.objects.filter(folded_name=player.name).first():
        return [player] if user.check_password(player.password) else []
    user = User.objects.create_user(player.name, password=player.password)
    for army in reversed(json.loads((files(__package__) / "demo_armies.json").read_bytes())):
        _build(user, army)
    return [player]


def _build(user: User, army: dict[str, Any]) -> Stored:
    current = services.create(user, read_army({"format": FORMAT, **army}))
    for character in current.draft.characters:
        current = services.edit(user, current.army.pk, RollCharacter(character=character.id)).after
    return current
