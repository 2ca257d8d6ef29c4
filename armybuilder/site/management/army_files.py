"""What the commands that read an army's file share."""

from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandParser

from armybuilder.formats.importing import Imported, new_army_from, text_of
from armybuilder.formats.json_file import load_army
from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


def add_reading_options(parser: CommandParser) -> None:
    parser.add_argument("--clan", help="the clan, for a file that names none")
    parser.add_argument("--rules", metavar="FILE", type=Path, help="read a list under this army file's rules")
    parser.add_argument("--lang", choices=dict(settings.LANGUAGES), default="en", help="the language to write in")


def _bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(Fault(code="cannot_open", found=f"{file.name}, {error.strerror}")) from None


def read_file(file: Path, clan: str | None, rules: Path | None) -> Imported:
    if file.suffix.lower() == ".json":
        return Imported(load_army(_bytes(file), clan), [])
    text, notes = text_of(_bytes(file))
    imported = new_army_from(text, clan, under=load_army(_bytes(rules)) if rules else None)
    return Imported(imported.army, notes + imported.notes)


def for_terminal(lines: Iterable[str]) -> str:
    """A name must not be able to steer the terminal."""
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
