"""Rolling characters (A12), and the clan's favour (A19). The caller brings the random source."""

from collections.abc import Iterable
from itertools import permutations
from operator import sub
from random import Random

from .army import Army, Reroll, Rolled, TraitSwap
from .ruleset import RuleSet, offered


def trait_counts(army: Army) -> list[int]:
    """How many traits a roll gives: one entry for each equally likely outcome."""
    dice = army.rules.characters
    if army.rulings.rolled_traits == "two":
        counts = [dice.fixed_traits]
    else:
        counts = [face + dice.trait_modifier for face in range(1, dice.trait_die + 1)]
    return [max(count, 0) for count in counts]


def open_traits(rules: RuleSet, held: Iterable[str]) -> list[str]:
    """The traits that can stand beside those held."""
    held = set(held)
    keys = (trait.key for trait in offered(rules.traits))
    return [key for key in keys if key not in held and not any(rules.opposed(key, other) for other in held)]


def roll_character(army: Army, chance: Random) -> Rolled:
    rules, dice = army.rules, army.rules.characters
    modifiers = dict(zip(rules.characteristic, chance.sample(dice.modifiers, len(dice.modifiers)), strict=True))
    values = {key: chance.randint(1, dice.die) + modifier for key, modifier in modifiers.items()}
    traits: list[str] = []
    for _ in range(chance.choice(trait_counts(army))):
        if not (choices := open_traits(rules, traits)):
            break
        traits.append(chance.choice(choices))
    return Rolled(characteristics=values, modifiers=modifiers, traits=tuple(traits))


def _fit(rules: RuleSet, values: Iterable[int], modifiers: Iterable[int]) -> bool:
    faces: list[int] = list(map(sub, values, modifiers))
    return min(faces) >= 1 and max(faces) <= rules.characters.die


def values_possible(rules: RuleSet, rolled: Rolled) -> bool:
    modifiers = sorted(rules.characters.modifiers)
    if rolled.modifiers is None:
        # Every die has the same range, so if any placing fits, lowest to lowest does.
        return _fit(rules, sorted(rolled.characteristics.values()), modifiers)
    values = [rolled.characteristics[key] for key in rolled.modifiers]
    return sorted(rolled.modifiers.values()) == modifiers and _fit(rules, values, rolled.modifiers.values())


def reroll(rules: RuleSet, rolled: Rolled, characteristic: str, chance: Random, face: int | None = None) -> Rolled:
    """Keeps the higher value. The roll must be a possible one. `face` is a die thrown at the table."""
    modifiers = rolled.modifiers
    if modifiers is None:
        # Nobody noted them, and each placing that fits was as likely to have given these values.
        placings = sorted(set(permutations(rules.characters.modifiers)))
        fitting = [placing for placing in placings if _fit(rules, rolled.characteristics.values(), placing)]
        modifiers = dict(zip(rolled.characteristics, chance.choice(fitting), strict=True))
    was = rolled.characteristics[characteristic]
    again = (face or chance.randint(1, rules.characters.die)) + modifiers[characteristic]
    return rolled.but(
        characteristics={**rolled.characteristics, characteristic: max(was, again)},
        modifiers=modifiers,
        reroll=Reroll(characteristic=characteristic, was=was, rolled=again),
    )


def swap_trait(rolled: Rolled, was: str, chosen: str) -> Rolled:
    traits = tuple(chosen if trait == was else trait for trait in rolled.traits)
    return rolled.but(traits=traits, swap=TraitSwap(was=was, chosen=chosen))


def without_favour(rolled: Rolled) -> Rolled:
    if rolled.reroll:
        values = {**rolled.characteristics, rolled.reroll.characteristic: rolled.reroll.was}
        rolled = rolled.but(characteristics=values, reroll=None)
    if rolled.swap:
        rolled = swap_trait(rolled, rolled.swap.chosen, rolled.swap.was).but(swap=None)
    return rolled
