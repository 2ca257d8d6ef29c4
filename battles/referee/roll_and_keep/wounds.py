"""K14 to K16: what wounds amount to, and what Void takes off them."""

from .numbers import WOUNDS_ABSORBED
from .sheets import Sheet
from .tables import Tables

BANDS = ("fresh", "scratched", "hurt", "maimed", "out", "dead")
OUT, DEAD = BANDS.index("out"), BANDS.index("dead")


def band(tables: Tables, sheet: Sheet, wounds: int) -> int:
    return min(wounds // (tables.wound_table.per_earth * sheet.earth), DEAD)


def out_at(tables: Tables, sheet: Sheet) -> int:
    return OUT * tables.wound_table.per_earth * sheet.earth


def penalty(tables: Tables, sheet: Sheet, wounds: int) -> list[tuple[str, int]]:
    name = BANDS[band(tables, sheet, wounds)]
    return [(name, shift)] if (shift := getattr(tables.wound_table, name, 0)) else []


def absorbed(blow: int) -> int:
    return min(blow, WOUNDS_ABSORBED)


def void_would_save(tables: Tables, sheet: Sheet, wounds: int, blow: int) -> bool:
    """K15: whether Void on this blow would improve an Out or Dead result."""
    now = band(tables, sheet, wounds)
    return now >= OUT and band(tables, sheet, wounds - absorbed(blow)) < now
