"""An army as plain text, Markdown or BBCode: one layout, in three kinds of markup."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from armybuilder.rules.values import UNIT_PARTS
from armybuilder.wording.posts import bbcode_text
from armybuilder.wording.terms import points

from .lists import words
from .lists.rows import quoted
from .lists.words import written
from .lists.writing import Cells, Listing

_DETAILS = ("title", "leads", "roll", "rolled_traits", "favour", "raises", "traits", "skills", "notes")


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&~|$@]|(?<=\w):(?=/)|(?<=www)\.)", r"\\\1", _one_line(text))


class Markup(NamedTuple):
    """`escape` is for any text, and `name` for a player's own. The rest are patterns for lines."""

    escape: Callable[[str], str]
    name: Callable[[str], str]
    about: str
    heading: str
    entry: str
    detail: str
    details: tuple[str, ...] = _DETAILS


PLAIN = Markup(_one_line, quoted, "{}: {}", "{}", "{}", "    {}: {}", (*_DETAILS, "id"))
MARKDOWN = Markup(
    _markdown_text, lambda name: f"“{_markdown_text(name)}”", "- **{}:** {}", "## {}\n", "- {}", "  - {}: {}"
)
BBCODE = Markup(
    lambda text: bbcode_text(_one_line(text)),
    lambda name: f"“{bbcode_text(_one_line(name))}”",
    "[b]{}:[/b] {}",
    "[b]{}[/b]",
    "{}",
    "    [i]{}:[/i] {}",
)


def _entry(cells: Cells, markup: Markup) -> Iterator[str]:
    flags = [written(words.COLUMNS, flag) for flag in ("steadfast", "onna_bugeisha") if cells.get(flag)]
    if "id" in cells:
        what = [str(cells["office"] or cells["type"]), written(words.PARTS, str(cells["part"])), *flags]
    else:
        upgrades = [f"+{name}" for name in str(cells.get("upgrades", "")).split(", ") if name]
        what = [
            f"{cells['count']} × {cells['type']}",
            *upgrades,
            *flags,
            *filter(None, [str(cells.get("profile", ""))]),
        ]
    number = f"#{cells['number']} " if "number" in cells else ""
    name = f"{markup.name(str(cells['name']))}: " if "name" in cells else ""
    yield markup.entry.format(f"{number}{name}{markup.escape(', '.join(what))} = {points(Decimal(cells['points']))}")
    for key in markup.details:
        if text := str(cells.get(key, "")):
            own = key in ("title", "notes", "id")
            yield markup.detail.format(written(words.COLUMNS, key), markup.name(text) if own else markup.escape(text))


def army_text(listing: Listing, markup: Markup) -> str:
    def about(key: str, text: str) -> str:
        return markup.about.format(written(words.HEADERS, key), text)

    army = listing.army
    lines = [about("army", markup.name(army.name)), about("clan", markup.escape(listing.clan))]
    if army.general:
        lines.append(about("general", markup.name(army.general)))
    lines += [about(key, markup.escape(text)) for key, text in listing.settings()]
    for part in UNIT_PARTS:
        total = "" if part == "base" else f" ({listing.total(part)})"
        lines += ["", markup.heading.format(written(words.PARTS, part) + total)]
        for cells in (*listing.units, *listing.works):
            if cells["part"] == part:
                lines += _entry(cells, markup)
    if listing.characters:
        lines += ["", markup.heading.format(written(words.SECTIONS, "staff"))]
        for cells in listing.characters:
            lines += _entry(cells, markup)
    lines.append("")
    if markup is MARKDOWN:
        lines += ["---", ""]
    lines += [about("remark", markup.escape(text)) for text in listing.remarks()]
    return "\n".join(lines) + "\n"
