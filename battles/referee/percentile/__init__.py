"""Percentile combat and wounds, P1 to P24."""

from ..system import System
from . import single_rolls, upkeep
from .fight import Fight
from .glossary import GLOSSARY
from .words import WORDS

SYSTEM = System("percentile", Fight, WORDS, GLOSSARY, (*single_rolls.ALL, *upkeep.ALL))
