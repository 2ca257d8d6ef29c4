"""Mass battles, M1 to M19."""

from .. import roll_and_keep
from ..system import System
from .battle import Battle
from .glossary import GLOSSARY
from .words import WORDS

SYSTEM = System("mass_battle", Battle, WORDS, GLOSSARY, built_on=roll_and_keep.SYSTEM)
