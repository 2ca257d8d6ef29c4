"""A text that is marked for translation without Django."""

from typing import NamedTuple


class Text(NamedTuple):
    """The two arguments of `pgettext`. Write both as literals, or `make messages` will not find them."""

    context: str
    english: str


class Meaning(NamedTuple):
    """A term of art, explained. `keys` are the words that it is shown beside: options, actions and lines of status."""

    name: Text
    text: Text
    keys: tuple[str, ...] = ()
