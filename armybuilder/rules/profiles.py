"""How a unit plays: its final profile, and what its clan adds."""

from .army import Army, Unit
from .ruleset import Profile, Reminder


def profile_of(army: Army, unit: Unit) -> Profile:
    profile, clan = army.rules.troop[unit.troop].profile, army.clan_rules
    gain = army.rules.units.upgrade_gain
    changes = {key: getattr(profile, key) + gain * unit.upgrades.count(key) for key in unit.upgrades}
    if unit.troop in clan.ammunition_troops:
        changes["ammunition"] = clan.ammunition
    return profile.but(**changes) if changes else profile


def may_be_steadfast(army: Army, unit: Unit) -> bool:
    return unit.troop in army.clan_rules.steadfast_troops


def reminders_of(army: Army, unit: Unit) -> list[Reminder]:
    return [
        reminder
        for reminder in army.clan_rules.reminders
        if unit.troop in reminder.troops and (unit.steadfast or not reminder.steadfast_only)
    ]


def exhausted_at(army: Army) -> int:
    """A21 is the only rule that gives the fatigue at which a unit is exhausted. 0 if no clan has it."""
    return max(clan.fatigue_threshold for clan in army.rules.clans)


def tireless_below(army: Army, unit: Unit) -> int:
    """A21: 0 for a unit without the bonus."""
    return army.clan_rules.fatigue_threshold if reminders_of(army, unit) else 0
