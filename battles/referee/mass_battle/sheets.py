"""A character has the same sheet as in a duel."""

from functools import cache

from ..roll_and_keep.sheets import Sheet, rated, sheet_from

__all__ = ["Sheet", "officer_sheet", "sheet_from"]

# M12. A forecast fights thousands of duels with the same few officers.
officer_sheet = cache(rated)
