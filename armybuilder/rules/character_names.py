"""The names that characters are given: a family name and a given name, drawn from `names.json`."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from importlib.resources import files
from random import Random
from typing import NamedTuple

from . import limits
from .army import Army
from .names import first_free, folded
from .values import Value

# Whether a character of another army has one of these names.
TakenElsewhere = Callable[[list[str]], bool]


def taken_nowhere(spellings: list[str]) -> bool:
    return False


class Spelling(NamedTuple):
    latin: str
    cyrillic: str


def _places(*lists: Iterable[Spelling]) -> dict[str, int]:
    places = {}
    for names in lists:
        for place, name in enumerate(names):
            places[folded(name.latin)] = place
            places[folded(name.cyrillic)] = place
    return places


class NameLists(Value):
    family: tuple[Spelling, ...]
    men: tuple[Spelling, ...]
    women: tuple[Spelling, ...]

    @cached_property
    def family_places(self) -> dict[str, int]:
        return _places(self.family)

    @cached_property
    def given_places(self) -> dict[str, int]:
        return _places(self.men, self.women)


@cache
def name_lists() -> NameLists:
    return NameLists.model_validate_json((files(__package__) / "names.json").read_bytes())


class DrawnName(NamedTuple):
    """Places in the lists. One draw reserves a man's and a woman's name, so marking an onna-bugeisha repeats none."""

    family: int
    given: int

    def written(self, cyrillic: bool, woman: bool) -> str:
        lists = name_lists()
        family = lists.family[self.family]
        given = lists.women[self.given] if woman else lists.men[self.given]
        if cyrillic:
            return f"{family.cyrillic} {given.cyrillic}"
        return f"{family.latin} {given.latin}"

    def spellings(self) -> list[str]:
        return [self.written(cyrillic, woman) for cyrillic in (False, True) for woman in (False, True)]


def drawn_name(name: str) -> DrawnName | None:
    """None for a name that the lists cannot give."""
    family, _space, given = folded(name).partition(" ")
    lists = name_lists()
    if family in lists.family_places and given in lists.given_places:
        return DrawnName(lists.family_places[family], lists.given_places[given])
    return None


def name_as(name: str, woman: bool) -> str:
    """A drawn name changes to the woman's or the man's. One that the player typed stays."""
    drawn = drawn_name(name)
    return drawn.written(not name.isascii(), woman) if drawn else name


def _unused(places: dict[str, int], words: set[str]) -> list[int]:
    """All of them again, once an army has used each."""
    every = set(places.values())
    used = {places[word] for word in words if word in places}
    return sorted(every - used or every)


def _draw(taken: set[str], chance: Random, taken_elsewhere: TakenElsewhere) -> DrawnName:
    """Within one army no two share a family or a given name, so either alone tells them apart."""
    lists = name_lists()
    words = {word for name in taken for word in name.split()}
    families, givens = _unused(lists.family_places, words), _unused(lists.given_places, words)
    own = set(map(drawn_name, taken))
    for _ in range(limits.NAME_DRAWS):
        name = DrawnName(chance.choice(families), chance.choice(givens))
        if name not in own and not taken_elsewhere(name.spellings()):
            break
    return name


def _clubs_own(army: Army, language: str, taken: set[str]) -> str:
    names = army.rules.characters.names
    # The lists hold the same names, spelt for each language.
    for spellings in zip(*filter(None, dict(names).values()), strict=False):
        if taken & set(map(folded, spellings)):
            taken = taken | set(map(folded, spellings))
    return first_free(names.read(language), names.read(language)[0], taken, limits.NAME)


def character_name(
    army: Army, language: str, chance: Random, taken_elsewhere: TakenElsewhere = taken_nowhere, woman: bool = False
) -> str:
    taken: set[str] = set()
    for roster in (army.roster, *army.battles):
        taken.update(folded(character.name) for character in roster.characters)
    # The standard rule set lists some of our given names, which are no choice of the club's.
    if any(folded(name) not in name_lists().given_places for name in army.rules.characters.names.read(language)):
        return _clubs_own(army, language, taken)
    return _draw(taken, chance, taken_elsewhere).written(language == "ru", woman)
