"""The colour and crest by which an army is known."""

from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from .values import Value

Colour = Literal[
    "red", "blue", "ochre", "green", "purple", "teal", "pink", "black", "orange", "olive", "brown", "grey"
]  # fmt: skip
Crest = Literal[
    "mountains", "waves", "horseshoe", "pines", "stars", "diamonds", "bars", "fan", "moon", "arrows", "scales", "coin",
    "blossom", "well", "gate", "wheel", "tortoise", "gourd", "sun", "swords", "whirl", "bamboo", "geese", "lightning",
]  # fmt: skip
CRESTS: tuple[Crest, ...] = get_args(Crest)
# A fixed palette, so that white can be read on every colour and every colour has a name.
COLOURS: dict[Colour, str] = {
    "red": "#b3341f",
    "blue": "#27598f",
    "ochre": "#9a6a00",
    "green": "#2f6b3c",
    "purple": "#6b3f94",
    "teal": "#0b747c",
    "pink": "#b02a72",
    "black": "#33302c",
    "orange": "#c04e00",
    "olive": "#66701a",
    "brown": "#6b4226",
    "grey": "#5d6b7a",
}


class Look(NamedTuple):
    colour: Colour
    crest: Crest

    def but(self, colour: Colour | None, crest: Crest | None) -> "Look":
        """With whichever of the two is given."""
        return Look(colour or self.colour, crest or self.crest)


class WithLook(Value):
    """An army in an answer of the API."""

    colour: Colour
    crest: Crest

    @property
    def look(self) -> Look:
        return Look(self.colour, self.crest)


# For a clan whose rules name no look. They are not in `standard.json`, so that a rule set which changes no look is
# written as it was before clans had one.
_STANDARD = {
    "maruyama": Look("red", "mountains"),
    "kawaguchi": Look("blue", "waves"),
    "uchida": Look("ochre", "horseshoe"),
    "hayashi": Look("green", "pines"),
}


def standard_look(clan: str) -> Look:
    return _STANDARD.get(clan, Look("purple", "stars"))


def distinct_look(usual: Look, taken: Collection[Look]) -> Look:
    """For an army that joins others. It keeps its clan's crest while any colour is free."""
    taken_colours = {look.colour for look in taken}
    if usual.colour not in taken_colours:
        return usual
    # The clans' own colours go last, since an army of that clan may yet join.
    of_clans = {look.colour for look in _STANDARD.values()}
    colours = sorted(COLOURS, key=lambda colour: colour in of_clans)
    for colour in colours:
        if colour not in taken_colours:
            return Look(colour, usual.crest)
    for crest in (usual.crest, *reversed(CRESTS)):
        for colour in colours:
            if Look(colour, crest) not in taken:
                return Look(colour, crest)
    return usual
