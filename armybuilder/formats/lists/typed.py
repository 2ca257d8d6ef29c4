"""Reads a list as people type it: a heading for each part, and one entry a line."""

from collections.abc import Iterator

from . import headings, words
from .lines import LONGEST_LINE, Line
from .names import is_only_a_name
from .phrases import entries_in
from .rows import Row, is_quoted
from .vocabulary import COLUMNS, OTHER_COLUMNS, PARTS, Vocabulary, is_person

_ADDED = ("upgrade", "flag", "trait", "skill")


def typed_rows(text: str, vocabulary: Vocabulary, under: Row | None = None) -> Iterator[Row]:
    """`under` is a heading that the text stands under, as a sheet's name may be."""
    reader = _Reader(vocabulary)
    if under:
        reader.remember(under)
    for number, source in enumerate(text.split("\n"), 1):
        line = Line(number, source, vocabulary)
        if line.is_blank and line.captions:
            yield line.row("aside")
        elif not line.is_blank:
            for row in reader.rows(line):
                row.unread += line.captions
                line.captions = []
                reader.remember(row)
                yield row


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.at_top = True
        self.in_staff = False
        self.after_total = False
        self.bare_name = False
        # The entry that a line may add to.
        self.above: Row | None = None
        # As "Samurai-daisho:", over the names of its holders.
        self.office = ""
        self.has_holder = False
        # A first heading with other words, as "Core Breakers", is the title if nothing stands under it.
        self.perhaps_title: Row | None = None

    def remember(self, row: Row) -> None:
        if self.perhaps_title and row.kind in ("heading", "clan", "general"):
            title = headings.title_row(Line(self.perhaps_title.line, self.perhaps_title.source, self.vocabulary))
            self.perhaps_title.kind, self.perhaps_title.cells, self.perhaps_title.unread = title.kind, title.cells, []
        is_wordy_first = self.at_top and row.kind == "heading" and bool(row.unread)
        self.perhaps_title = row if is_wordy_first else None
        if row.kind == "heading":
            self.at_top, self.above, self.office = False, None, ""
            self.in_staff = row.cells.get("section") == "staff"
        if row.kind == "entry":
            self.above = row
        if row.kind != "aside":
            self.after_total = row.kind == "total" and not self.at_top

    def rows(self, line: Line) -> Iterator[Row]:
        row = self._labelled(line) or headings.total_row(line) or headings.about_row(line)
        if row := row or headings.heading_row(line):
            yield row
        elif heading := headings.heading_before_entries(line):
            yield heading
            yield from self._entries(line)
        elif headings.is_signature(line):
            yield line.row("aside")
        elif self._is_footer(line):
            footer = line.row("aside")
            footer.may_be_heading = headings.may_be_heading(line)
            yield footer
        elif self.at_top and not headings.looks_like_an_entry(line):
            yield self._lone_detail(line) or headings.title_row(line)
        else:
            yield from self._entries(line)

    def _is_footer(self, line: Line) -> bool:
        if not self.after_total or line.text.endswith(":") or headings.looks_like_an_entry(line):
            return False
        return not self.vocabulary.knows_any(line.text[:LONGEST_LINE])

    def _labelled(self, line: Line) -> Row | None:
        """As "Skills: Archery", under an entry."""
        label, colon, value = line.text.partition(":")
        column = COLUMNS.find(label) or OTHER_COLUMNS.find(label)
        if not self.above or not colon or not column or column in ("clan", "part", "type"):
            return None
        # "Усиление" is a part, "Усиления" are upgrades, and "Итого" is a sum.
        if PARTS.find(label) and (not value or self.vocabulary.meanings(value[:LONGEST_LINE]) or not self._adds(value)):
            return None
        if column == "points" and not COLUMNS.find(label):
            return None
        return line.row("detail", **{column: line.restored(value)})

    def _adds(self, text: str) -> bool:
        return any(word.kind in _ADDED for word in self.vocabulary.words_in(text[:LONGEST_LINE]))

    def _lone_detail(self, line: Line) -> Row | None:
        """An entry above the first heading may have details too."""
        if not self.above:
            return None
        row, *others = entries_in(line, self.in_staff)
        if others or not self._is_detail(row):
            return None
        row.kind = "detail"
        return row

    def _entries(self, line: Line) -> Iterator[Row]:
        for row in entries_in(line, self.in_staff):
            if self.office and is_only_a_name(line.text.partition("(")[0], self.vocabulary):
                self._name_a_holder(row, line)
            elif self._is_detail(row):
                row.kind, self.bare_name = "detail", False
            else:
                self._begin_entry(row, line)
            yield row

    def _name_a_holder(self, row: Row, line: Line) -> None:
        row.cells = entries_in(line, in_staff=True)[0].cells
        if self.has_holder:
            row.cells["office"] = self.office
        else:
            row.kind, self.has_holder = "detail", True

    def _begin_entry(self, row: Row, line: Line) -> None:
        cells, above = row.cells, self.above
        is_office = "name" not in cells and is_person(self.vocabulary.words_in(cells["upgrades"]))
        self.office = cells["upgrades"] if is_office and line.text.endswith(":") else ""
        self.has_holder = False
        # A bare name among the staff, with units under it, may be their heading.
        if (
            above
            and self.bare_name
            and any(one.kind == "troop" for one in self.vocabulary.meanings(cells.get("type", "")))
        ):
            above.doubt, above.may_be_heading = "ambiguous", True
        self.bare_name = self.in_staff and is_only_a_name(line.text, self.vocabulary)
        if self.in_staff and "type" not in cells and not is_office:
            cells["type"] = words.written(words.OTHERS, "character")
        row.may_be_heading = headings.may_be_heading(line) and not self.in_staff
        # "Unit 5" or a name in quotes, on a line of its own.
        if above and above.line == row.line - 1 and _is_label(above) and not {"number", "name"} & set(cells):
            above.kind = "label"

    def _is_detail(self, row: Row) -> bool:
        """A line that is no entry by itself adds to the one above: "+ morale", "10 figures", "31 points"."""
        cells = row.cells
        if not self.above or {"number", "name", "part", "copies"} & set(cells):
            return False
        above = self.above.cells
        if "type" in cells:
            return self._completes_type(above.get("type", ""), cells)
        if is_person(self.vocabulary.words_in(cells["upgrades"])):
            # An office under a bare name is that character's.
            has_office = any(word.kind == "office" for word in self.vocabulary.words_in(above.get("upgrades", "")))
            is_next = self.above.line == row.line - 1 and not row.source.endswith(":")
            return self.in_staff and is_next and "name" in above and not has_office and "office" not in above
        # An unknown word may be a whole entry misspelt, so it is asked about on its own line.
        found = self.vocabulary.words_in(cells["upgrades"])
        return not found or any(word.thing for word in found)

    def _completes_type(self, above: str, cells: dict[str, str]) -> bool:
        """As "spears" does under "20 ashigaru"."""
        if "count" in cells or len(self.vocabulary.meanings(above)) < 2:
            return False
        alone, together = self.vocabulary.meanings(cells["type"]), self.vocabulary.meanings(f"{above} {cells['type']}")
        return bool(alone) and len(together) == 1


def _is_label(row: Row) -> bool:
    filled = {key for key, text in row.cells.items() if text}
    # A name without quotes may as well be a heading.
    return filled == {"number"} or (filled <= {"number", "name"} and is_quoted(row.cells.get("name", "")))
