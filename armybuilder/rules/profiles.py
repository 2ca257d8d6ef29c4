"""How a unit plays: its final profile, and what its clan adds."""

from .army import Army, Unit
from .ruleset import Profile, Reminder


def _final(army: Army, unit: Unit) -> tuple[Profile, str]:
    rules = army.rules
    known = rules.final_profiles.get(key := (army.clan, unit.troop, unit.upgrades))
    if not known:
        profile, clan = rules.troop[unit.troop].profile, army.clan_rules
        changes = {k: getattr(profile, k) + rules.units.upgrade_gain * unit.upgrades.count(k) for k in unit.upgrades}
        if unit.troop in clan.ammunition_troops:
            changes["ammunition"] = clan.ammunition
        known = (final := profile.but(**changes)), str(final)
        # Repeats have no end, so they would fill the table.
        if len(set(unit.upgrades)) == len(unit.upgrades):
            rules.final_profiles[key] = known
    return known


def profile_of(army: Army, unit: Unit) -> Profile:
    return _final(army, unit)[0]


def profile_text(army: Army, unit: Unit) -> str:
    return _final(army, unit)[1]


def may_be_steadfast(army: Army, unit: Unit) -> bool:
    return unit.troop in army.clan_rules.steadfast_troops


def _clan_reminders(army: Army, unit: Unit) -> list[Reminder]:
    return [
        reminder
        for reminder in army.clan_rules.reminders
        if unit.troop in reminder.troops and (unit.steadfast or not reminder.steadfast_only)
    ]


def reminders_of(army: Army, unit: Unit) -> list[Reminder]:
    """Its troop's special rule, and what its clan adds."""
    special = army.rules.troop[unit.troop].effect
    if not (special.en or special.ru or special.fr):
        return _clan_reminders(army, unit)
    return [Reminder(troops=(unit.troop,), text=special), *_clan_reminders(army, unit)]


def exhausted_at(army: Army) -> int:
    """A21 is the only rule that gives the fatigue at which a unit is exhausted. 0 if no clan has it."""
    return max(clan.fatigue_threshold for clan in army.rules.clans)


def tireless_below(army: Army, unit: Unit) -> int:
    """A21: 0 for a unit without the bonus."""
    return army.clan_rules.fatigue_threshold if _clan_reminders(army, unit) else 0
