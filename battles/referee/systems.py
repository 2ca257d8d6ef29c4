"""Every system that the site offers."""

from . import fuzion, mass_battle, percentile, roll_and_keep

SYSTEMS = {
    system.key: system for system in (mass_battle.SYSTEM, roll_and_keep.SYSTEM, fuzion.SYSTEM, percentile.SYSTEM)
}
