"""Reads a list as people type it: a heading for each part, and one entry a line."""

from collections.abc import Iterator

import regex

from . import words
from .rows import Row
from .vocabulary import COLUMNS, HEADERS, PARTS, SECTIONS, TYPES, WORD, Found, Vocabulary

_TAGS = "b|i|u|s|url|quote|code|list|li|ul|ol|size|color|colour|font|center|left|right|spoiler|hr|h[1-6]|indent|\\*"
_QUOTED = r"""(?P<quoted>"(?:[^"\\]|\\.)*+"|«[^»]*+»|“[^”]*+”|„[^“”]*+[“”])"""
# One pass from the left, so that a tag's quotes are no name, and a name's brackets no tag.
_MARKUP = regex.compile(
    rf"\[img\].*?\[/img\]|\[/?(?:{_TAGS})(?:[= ][^\]]{{0,200}})?\]|</?(?:b|i|u|p|br|li|ul)\s*/?>|\*\*|__|`|{_QUOTED}",
    regex.I,
)
_LEAD_IN = regex.compile(r"^(?:[\s>•·▪●◦*+=_~–—-]|#+\s(?!\d))+|[\s=_~*–—-]+$")
_HELD = "\0"
_DECIMAL = r"\d{1,6}(?:[.,]\d{1,6})?"
_NUMBER = regex.compile(r"^(?:(?:#|№|n[o°º]\.?)\s*(\d{1,6})[.:)]?|(\d{1,6})(?:[.)](?!\d)|(?=\s*\0)))[\s–—-]*", regex.I)
_PROFILE = regex.compile(r"(\d+-\d+/\d+-\d+/\d+(?:-\d+)?)\*?")
_LEADS = regex.compile(
    r"\b(?:leads|leading|вед[её]т|командует|mène|commande)\s*(?:\p{L}+\s*)?[#№]?\s*(\d{1,6})", regex.I
)
_POINTS = regex.compile(rf"({_DECIMAL})\s*{words.POINTS}|\[\s*({_DECIMAL})\s*\]|=\s*({_DECIMAL})$", regex.I)
_LAST_NUMBER = regex.compile(rf"(?:[-–—:,;]\s+|\s[-–—]|\(|\s)({_DECIMAL})\)?\.?$")
_TIMES = regex.compile(
    r"(?<![\w.,+])(\d{1,6})\s?[xх×*](?!\p{L}|\s?\d)|(?<!\p{L})[xх×*]\s?(\d{1,6})(?![.,]?\d)", regex.I
)
_COUNT = regex.compile(rf"(?<![\w+]|\d[.,])((?:(?<!\S)[-−])?{_DECIMAL})(?![.,]?\d)")
_STRONG = regex.compile(r":|\s[-–—]\s|[–—]")
_WEAK = regex.compile(r"[,;(]")
_EXTRAS = ("upgrade", "flag", "office", "characteristic", "trait", "skill", "part")
_LONGEST_LINE = 400


def typed_rows(text: str, vocabulary: Vocabulary) -> Iterator[Row]:
    part, in_staff, last = "", False, None
    for number, source in enumerate(text.split("\n"), 1):
        line = _Line(number, source, vocabulary)
        if not any(map(str.isalnum, line.text)) and not line.held:
            continue
        label, colon, value = line.text.partition(":")
        column = COLUMNS.find(label) if colon else None
        if column and last and column not in ("clan", "part", "type", "count", "points"):
            last.cells[column] = line.restored(value)
        elif header := line.about_the_army():
            yield header
        elif (heading := line.heading()) is not None:
            if heading.header == "part":
                part, in_staff = heading.cells["value"], False
                yield heading
            else:
                in_staff = heading.header == "staff"
            last = None
        elif not part and not in_staff and not line.looks_like_an_entry():
            yield Row(number, line.source, {"value": line.restored(line.text)}, "title")
        else:
            if colon and PARTS.find(label):
                part, in_staff, line.text = label, False, value.strip()
            # A staff that follows the Reinforcement may be the whole army's.
            last = line.entry("" if in_staff and PARTS.find(part) != "core" else part, in_staff)
            yield last


class _Line:
    def __init__(self, number: int, source: str, vocabulary: Vocabulary) -> None:
        self.number, self.vocabulary = number, vocabulary
        self.source = source.strip()
        self.held: list[str] = []
        bare = _MARKUP.sub(self._hold, self.source.replace("\N{ZERO WIDTH SPACE}", ""))
        self.text = _LEAD_IN.sub("", " ".join(bare.split()))

    def _hold(self, match: regex.Match[str]) -> str:
        if match["quoted"]:
            self.held.append(match["quoted"])
        return _HELD if match["quoted"] else ""

    def restored(self, text: str) -> str:
        """The end of the line, with what stood in quotes."""
        held = iter(self.held[len(self.held) - text.count(_HELD) :])
        return regex.sub(_HELD, lambda _match: next(held), text).strip()

    def about_the_army(self) -> Row | None:
        label, value = [*_STRONG.split(self.text, maxsplit=1), ""][:2]
        first, _space, rest = self.text.partition(" ")
        key = HEADERS.find(label) if value.strip() else None
        if not key and HEADERS.find(first) in ("total", "clan") and rest:
            key, value = HEADERS.find(first), rest
        if not key or (key != "remark" and _HELD not in value and self._is_entry(value)):
            return None
        return Row(self.number, self.source, {"value": self.restored(value)}, key)

    def _is_entry(self, text: str) -> bool:
        found = self.vocabulary.scan(text[:_LONGEST_LINE], (*TYPES, "office"))
        if any(word.thing and word.thing.kind in ("office", "character") for word in found):
            return True
        counts = [count for count in _COUNT.findall(_TIMES.sub(r" \1\2 ", text)) if len(count) < 4]
        return bool(counts) and any(word.thing or self.vocabulary.is_type_word(word.text) for word in found)

    def looks_like_an_entry(self) -> bool:
        return self._is_entry(self.text)

    def heading(self) -> Row | None:
        """As "Reinforcements (34.5 / 50)"."""
        text = regex.sub(
            rf"^[IVX\d]+[.)]|{words.POINTS}|\b(?:free|бесплатно|gratuite?|of|из|sur)\b(?=[\s)]*\d|\))",
            "",
            self.text[:_LONGEST_LINE],
            flags=regex.I,
        )
        name = " ".join(WORD.findall(text))
        shorter = " ".join(
            word for word in name.split() if not (SECTIONS.find(word) == "others" or HEADERS.find(word) == "total")
        )
        if self.held:
            return None
        if section := SECTIONS.find(name):
            return Row(self.number, self.source, header=section)
        for spelling in (name, shorter):
            if PARTS.find(spelling):
                return Row(self.number, self.source, {"value": spelling, "points": text if "/" in text else ""}, "part")
        return None

    def _take(self, pattern: regex.Pattern[str], leave: str = " ") -> str:
        match = pattern.search(self.text)
        if not match:
            return ""
        self.text = (self.text[: match.start()] + leave + self.text[match.end() :]).strip()
        return next(filter(None, match.groups()), "")

    def _known(self, word: Found) -> bool:
        return bool(word.thing) or self.vocabulary.is_type_word(word.text)

    def _words(self, text: str) -> list[Found]:
        return self.vocabulary.scan(text, (*TYPES, *_EXTRAS))

    def _meanings(self, text: str) -> int:
        """How many types the text's known words can mean."""
        found = self._words(text)
        if any(word.thing and word.thing.kind in ("office", "character") for word in found):
            return 1
        typed = [word.text for word in found if self._known(word) and not (word.thing and word.thing.kind in _EXTRAS)]
        return len(self.vocabulary.candidates(" ".join(typed)))

    def _take_name(self, in_staff: bool) -> str:
        if self.held:
            self.text = self.text.replace(_HELD, " ", 1)
            return self.held[0]
        for separator in (_STRONG, _COUNT, _WEAK):
            if match := separator.search(self.text):
                head, tail = self.text[: match.start()], self.text[match.start() :]
                if self._is_name(head, tail, separator):
                    self.text = tail
                    return head.strip(" ,;:(–—-")
        unknown = [word for word in self._words(self.text) if not self._known(word)]
        if not unknown:
            return ""
        before, name, after = (
            self.text[a:b]
            for a, b in ((0, unknown[0].start), (unknown[0].start, unknown[-1].end), (unknown[-1].end, None))
        )
        apart = not before.strip() or (before.rstrip()[-1] in "(,:–—-" and after.lstrip()[:1] in "),:–—-")
        person = in_staff or any(w.thing and w.thing.kind in ("office", "character") for w in self._words(self.text))
        if any(map(self._known, self._words(name))) or name[0].islower() or before.rstrip().endswith("+"):
            return ""
        if not person and (not apart or self.vocabulary.is_near_miss(word.text for word in unknown)):
            return ""
        self.text = f"{before} {after}"
        return name

    def _is_name(self, head: str, tail: str, separator: regex.Pattern[str]) -> bool:
        found, meanings = self._words(head), self._meanings(tail)
        if not WORD.search(head) or (_COUNT.match(head) and any(map(self._known, found))):
            return False
        if not any(map(self._known, found)):
            return bool(meanings) or (separator is _STRONG and bool(WORD.search(tail)) and not _COUNT.match(head))
        if separator is _WEAK or (_COUNT.search(head) and not _COUNT.search(tail)):
            return False
        # "Yari: 20 ashigaru" is a name and half a type; "Samurai - archers" is one type.
        return meanings == 1 or (meanings > 1 and separator is _STRONG and bool(_COUNT.match(tail[1:].strip(" –—-"))))

    def entry(self, part: str, in_staff: bool) -> Row:
        cells = {"part": part}
        if len(self.text) > _LONGEST_LINE or len(self.held) > 2:
            return Row(self.number, self.source, {**cells, "type": self.source[:_LONGEST_LINE]})
        cells["number"] = self._take(_NUMBER)
        if profile := self._take(_PROFILE):
            cells["profile"] = profile
        cells["points"] = self._take(_POINTS)
        if leads := self._take(_LEADS):
            cells["leads"] = leads
        self.text = _TIMES.sub(r" \1\2 ", self.text).strip()
        if not cells["number"] and len(_COUNT.findall(self.text)) > 1:
            cells["number"] = self._take_bare_number()
        cells["name"] = self._take_name(in_staff)
        if _HELD in self.text:
            cells["title"] = self.held[-1]
        if raises := self._take_raises():
            cells["raises"] = raises
        found = self._words(self.text)
        person = any(word.thing and word.thing.kind in ("office", "character") for word in found)
        counts = len(_COUNT.findall(self.text))
        if not cells["points"] and (counts > 1 or (counts and (person or in_staff))):
            cells["points"] = self._take(_LAST_NUMBER)
        cells["count"] = " ".join(_COUNT.findall(self.text))
        extras = [
            word
            for word in found
            if (
                word.thing.kind in _EXTRAS
                if word.thing
                else not self._known(word) and (person or "+" in self.text[: word.start])
            )
        ]
        cells["upgrades"] = ", ".join(word.text for word in extras)
        cells["type"] = " ".join(word.text for word in found if word not in extras)
        if not cells["type"] and in_staff:
            cells["type"] = words.written(words.OTHERS, "character")
        return Row(self.number, self.source, cells)

    def _take_bare_number(self) -> str:
        """The 7 of "7 Wind: 12 cavalry", but not the 12 of "12 cavalry - 37"."""
        match = regex.match(r"(\d{1,6})\s+(\D+)(\d.*)", self.text)
        if not match or not self._meanings(match[3]):
            return ""
        self.text = match[2] + match[3]
        return match[1]

    def _take_raises(self) -> str:
        raises = []
        for word in self._words(self.text):
            if word.thing and word.thing.kind == "characteristic":
                name = regex.escape(word.text)
                if by := self._take(
                    regex.compile(rf"{name}\s*\+\s*(\d{{1,3}})|\+(\d{{1,3}})\s*(?:\p{{L}}{{1,2}}\s)?{name}")
                ):
                    raises.append(f"{word.text} +{by}")
        return ", ".join(raises)
