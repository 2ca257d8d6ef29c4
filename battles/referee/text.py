"""A text that is marked for translation without Django."""

from typing import NamedTuple


class Text(NamedTuple):
    """The two arguments of `pgettext`. Write both as literals, or `make messages` will not find them."""

    context: str
    english: str
