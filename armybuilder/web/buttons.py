"""The buttons that a page offers. A view lists them, and `parts/buttons.html` draws the list."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Link:
    text: str
    url: str
    primary: bool = False
    danger: bool = False
    template: ClassVar[str] = "parts/buttons.html#link"


@dataclass(frozen=True)
class Tap:
    """A button that acts at once. Its template holds a `{% tap %}`, and reads `button.target`."""

    template: str
    target: object


Button = Link | Tap
