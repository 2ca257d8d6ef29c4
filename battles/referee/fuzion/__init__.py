"""Sengoku's personal rules (Fuzion), F1 to F66."""

from ..system import System
from . import experience, hazards, healing, poisons, ships, spirit, tasks, travel
from .fight import Fight
from .glossary import GLOSSARY
from .words import WORDS

SYSTEM = System(
    "fuzion",
    Fight,
    WORDS,
    GLOSSARY,
    (*tasks.ALL, *travel.ALL, *ships.ALL, *hazards.ALL, *healing.ALL, *poisons.ALL, *spirit.ALL, *experience.ALL),
)
