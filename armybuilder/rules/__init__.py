"""The army rules as pure functions: no Django, no clock, no global random source.

The names below are the stable interface that docs/python.md describes. The modules are internal.
"""

from .army import Army
from .reading import Unreadable
from .references import read_army
from .report import Report
from .review import review as check_army

__all__ = ["Army", "Report", "Unreadable", "check_army", "read_army"]
