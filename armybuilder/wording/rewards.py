"""W12: a reward with its cause."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import Reward

from .terms import language, signed

_CAUSES = {
    "scenario": _("{points} for the scenario"),
    "win": _("{points} after a victory"),
    "loss": _("{points} after a defeat"),
    "koku": _("{points} for {label}"),
    "gift": _("{points} from the organiser: {label}"),
}


def reward_text(reward: Reward) -> str:
    label = reward.label.read(language()) if reward.label else "—"
    text = _CAUSES[reward.cause].format(points=signed(reward.points), label=label)
    if reward.capped:
        return gettext("{reward} (the cap is reached)").format(reward=text)
    return text
