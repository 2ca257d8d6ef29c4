"""Reads a list as people type it: a heading for each part, and one entry a line."""

from collections.abc import Iterator

from .lines import Line
from .phrases import entries_in
from .rows import Row
from .vocabulary import COLUMNS, PARTS, Vocabulary


def typed_rows(text: str, vocabulary: Vocabulary) -> Iterator[Row]:
    part, in_staff = "", False
    # The cells of the entry above, which a line may add to.
    last: dict[str, str] = {}
    for number, source in enumerate(text.split("\n"), 1):
        line = Line(number, source, vocabulary)
        if not any(map(str.isalnum, line.text)) and not line.held:
            continue
        label, colon, value = line.text.partition(":")
        column = COLUMNS.find(label) if colon else None
        if last and (column == "upgrades" or (not column and line.only_adds())):
            added = line.restored(value) if column else line.text
            last["upgrades"] = ", ".join(filter(None, [last.get("upgrades"), added]))
        elif last and column and column not in ("clan", "part", "type", "count", "points"):
            last[column] = line.restored(value)
        elif header := line.about_the_army():
            yield header
        elif heading := line.heading():
            in_staff, last = heading.header == "staff", {}
            if heading.header == "part":
                part = heading.cells["value"]
                yield heading
        elif not part and not in_staff and not line.looks_like_an_entry():
            yield Row(number, line.source, {"value": line.restored(line.text)}, "title")
        else:
            if colon and PARTS.find(label):
                part, in_staff, line.text = label, False, value.strip()
            # A staff that follows the Reinforcement may be the whole army's.
            for row in entries_in(line, "" if in_staff and PARTS.find(part) != "core" else part, in_staff):
                last = row.cells
                yield row
