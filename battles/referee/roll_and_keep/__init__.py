"""Roll-and-keep duels and skirmishes, K1 to K20."""

from ..system import System
from . import single_rolls
from .fight import Fight
from .glossary import GLOSSARY
from .words import WORDS

SYSTEM = System("roll_and_keep", Fight, WORDS, GLOSSARY, single_rolls.ALL)
