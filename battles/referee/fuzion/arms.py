"""What weapons and armour do, as plain arithmetic."""

from .sheets import Sheet
from .tables import Missile, Tables, Weapon

# F16, in metres.
REACH = {"short": 2, "medium": 4, "long": 6}
CLOSE = REACH["short"]
BOWS, GUNS, BOMBS = ("daikyu", "hankyu"), ("teppo", "bakudan"), ("tedan", "bakudan")
RELOADING_PHASES = 10
# F35: metres of radius for each damage class.
RADIUS = {"tedan": 2, "bakudan": 4}
# F22: Stun that costs a Hit.
STUN_A_HIT = 5


def most_class(tables: Tables, weapon: Weapon) -> int:
    """F20."""
    return weapon.damage_class * 3 // 2 if tables.one_handed_cap and not weapon.two_handed else weapon.damage_class * 2


def damage_class(tables: Tables, weapon: Weapon, strength: int) -> int:
    """F20."""
    return max(min(weapon.damage_class + strength - weapon.least_strength, most_class(tables, weapon)), 0)


def weakness(weapon: Weapon, strength: int) -> int:
    """F20: the change to REF."""
    return min(strength - weapon.least_strength, 0)


def effort_cost(tables: Tables, strength: int, used: int, least: int = 1) -> int:
    """F38."""
    return max(used if tables.costly_effort else used // 2 - max(strength - used, 0) // 2, least)


def weapon_defence(weapon: Weapon) -> int:
    """F37."""
    return 6 * weapon.damage_class + 2 * weapon.least_strength * weapon.metal


def weapon_hits(tables: Tables, weapon: Weapon) -> int:
    """F37."""
    return max(weapon.least_strength // 2, tables.sundries.least_weapon_hits)


def stun_stopped(stun_defence: int, killing_defence: int, classes: int) -> int:
    """F22."""
    return max(stun_defence, killing_defence) + classes * (killing_defence >= 6)


def missile_of(tables: Tables, sheet: Sheet) -> Missile:
    """F33: a bow's figures come from its man-rating, which is also the STR that it needs."""
    listed = getattr(tables, sheet.missile or "shuriken")
    if isinstance(listed, Missile):
        return listed
    rating = min(sheet.man_rating, 3) if sheet.missile == "hankyu" else sheet.man_rating
    return Missile(damage_class=rating, listed_range=20 * rating, accuracy=listed.accuracy)


def range_modifier(tables: Tables, listed: int, metres: int, bands_lost: int = 0) -> int:
    """F63."""
    table = tables.ranges
    bands = [table.close_modifier, table.medium_modifier, table.long_modifier, table.extreme_modifier]
    if metres > listed:
        further = (metres - listed) // table.further_metres + bands_lost
        return table.extreme_modifier + further * table.further_modifier
    if metres <= table.close_metres:
        return bands[bands_lost]
    return bands[bands_lost + (1 if metres <= table.medium_metres <= listed else 2)]


def blast_damage(damage: int, metres: int) -> int:
    """F35."""
    return max(damage - 2 * metres, 0)


def throw_score(tables: Tables, strength: int, kilograms: float, bonus: int = 0) -> int:
    """F14."""
    return strength + 4 - int(kilograms // tables.loads.kg_per_modifier) + bonus
