"""Mass battles, M1 to M19."""

from .. import roll_and_keep
from ..system import System
from .battle import Battle

SYSTEM = System("mass_battle", Battle, (), built_on=roll_and_keep.SYSTEM)
