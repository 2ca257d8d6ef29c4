"""What weapons and armour do, as plain arithmetic."""

from . import numbers
from .sheets import Sheet
from .tables import Missile, Tables, Weapon

BOWS, GUNS, BOMBS = ("daikyu", "hankyu"), ("teppo", "bakudan"), ("tedan", "bakudan")


def reach(weapon: Weapon | None) -> int:
    """F16, in metres."""
    return numbers.REACH_METRES[weapon.reach] if weapon else numbers.ARMS_LENGTH


def reach_class(weapon: Weapon | None) -> int:
    return list(numbers.REACH_METRES).index(weapon.reach) if weapon else 0


def most_class(tables: Tables, weapon: Weapon) -> int:
    """F20."""
    capped = tables.one_handed_cap and not weapon.two_handed
    return int(weapon.damage_class * (numbers.MOST_ONE_HANDED_FACTOR if capped else numbers.MOST_DAMAGE_FACTOR))


def damage_class(tables: Tables, weapon: Weapon, strength: int) -> int:
    """F20."""
    classes = weapon.damage_class + (strength - weapon.least_strength) * numbers.DICE_PER_STRENGTH
    return max(min(classes, most_class(tables, weapon)), 0)


def weakness(weapon: Weapon, strength: int) -> int:
    """F20: the change to REF."""
    return max(weapon.least_strength - strength, 0) * numbers.REFLEXES_PER_STRENGTH_SHORT


def effort_cost(tables: Tables, strength: int, used: int, least: int = numbers.LEAST_WEAPON_ENDURANCE) -> int:
    """F38."""
    if tables.costly_effort:
        return max(used * numbers.COSTLY_ENDURANCE_PER_STRENGTH, least)
    spare = max(strength - used, 0)
    return max(used // numbers.STRENGTH_AN_ENDURANCE - spare // numbers.STRENGTH_AN_ENDURANCE, least)


def weapon_defence(weapon: Weapon) -> int:
    """F37."""
    defence = numbers.D6 * weapon.damage_class
    if weapon.metal:
        defence += numbers.METAL_DEFENCE_PER_STRENGTH * weapon.least_strength
    return defence


def weapon_hits(tables: Tables, weapon: Weapon) -> int:
    """F37."""
    return max(int(weapon.least_strength * numbers.WEAPON_HITS_SHARE), tables.sundries.least_weapon_hits)


def stun_stopped(stun_defence: int, killing_defence: int, classes: int) -> int:
    """F22."""
    padding = classes * numbers.PADDING_PER_DIE if killing_defence >= numbers.PADDED_ARMOUR else 0
    return max(stun_defence, killing_defence) + padding


def missile_of(tables: Tables, sheet: Sheet) -> Missile:
    """F33: a bow's figures come from its man-rating, which is also the STR that it needs."""
    listed = getattr(tables, sheet.missile or "shuriken")
    if isinstance(listed, Missile):
        return listed
    rating = min(sheet.man_rating, numbers.MOST_HANKYU_RATING) if sheet.missile == "hankyu" else sheet.man_rating
    return Missile(damage_class=rating, listed_range=numbers.METRES_PER_MAN_RATING * rating, accuracy=listed.accuracy)


def range_modifier(tables: Tables, listed: int, metres: int, bands_lost: int = 0) -> int:
    """F63."""
    table = tables.ranges
    bands = [table.close_modifier, table.medium_modifier, table.long_modifier, table.extreme_modifier]
    if metres > listed:
        further = (metres - listed) // table.further_metres + bands_lost
        return table.extreme_modifier + further * table.further_modifier
    if metres <= table.close_metres:
        return bands[bands_lost]
    # A weapon that does not carry to the end of medium range has none.
    at_medium = metres <= table.medium_metres <= listed
    return bands[bands_lost + (1 if at_medium else 2)]


def blast_radius(bomb: str, classes: int) -> int:
    """F35."""
    return numbers.BLAST_METRES_A_DIE[bomb] * classes


def blast_damage(damage: int, metres: int) -> int:
    """F35."""
    return max(damage - numbers.BLAST_LOST_A_METRE * metres, 0)


def throw_score(tables: Tables, strength: int, kilograms: float, aerodynamic: bool, balanced: bool = False) -> int:
    """F14."""
    score = strength + numbers.THROW_SCORE_BASE - int(kilograms // tables.loads.kg_per_modifier)
    if aerodynamic:
        score += numbers.THROW_SCORE_AERODYNAMIC
    if balanced:
        score += numbers.THROW_SCORE_BALANCED
    return score
