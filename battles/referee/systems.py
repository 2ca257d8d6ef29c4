"""Every system that the site offers."""

from . import mass_battle, percentile, roll_and_keep

SYSTEMS = {system.key: system for system in (mass_battle.SYSTEM, roll_and_keep.SYSTEM, percentile.SYSTEM)}
