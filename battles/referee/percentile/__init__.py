"""Percentile combat and wounds, P1 to P24."""

from ..system import System
from . import single_rolls, upkeep
from .fight import Fight

SYSTEM = System("percentile", Fight, (*single_rolls.ALL, *upkeep.ALL))
