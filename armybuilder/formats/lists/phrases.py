"""Takes a typed entry apart into the cells that a table would have had."""

from collections.abc import Iterator

import regex

from . import words
from .lines import COUNT, DECIMAL, EXTRAS, HELD, LONGEST_LINE, STRONG, TIMES, Line, is_person
from .rows import Row
from .vocabulary import TYPES, WORD, Found, Thing, plain

_NUMBER = regex.compile(
    rf"^(?:(?:{words.UNIT}\s*)?(?:#|№|n[o°º]\.?)\s*(\d{{1,6}})[.:)]?|{words.UNIT}\s*(\d{{1,6}})\s*(?:[.:)–—-]|(?=\0))"
    r"|(\d{1,6})(?:[.)](?!\d)|(?=\s*\0)))[\s–—-]*",
    regex.I,
)
_PROFILE = regex.compile(r"(\d+-\d+/\d+-\d+/\d+(?:-\d+)?)\*?")
_LEADS = regex.compile(
    r"\b(?:leads|leading|вед[её]т|командует|mène|commande)\s*(?:[\p{L}'’]+\s*)?(?:[#№]|n°)?\s*(\d{1,6})", regex.I
)
_POINTS = regex.compile(rf"({DECIMAL})\s*(?:{words.POINTS}|о\.)|\[\s*({DECIMAL})\s*\]|=\s*({DECIMAL})$", regex.I)
_LAST_NUMBER = regex.compile(rf"(?:[-–—:,;]\s+|\s[-–—]|\(|\s)({DECIMAL})\)?\.?$")
_WEAK = regex.compile(r"[,;(]")
_BETWEEN_ENTRIES = regex.compile(r"((?:[,;]\s|;|\s(?:[+&]|and|и|et)\s)(?![^(]*\)))")
_HOW_MANY = {word: n for n, spellings in enumerate(words.SMALL_NUMBERS, 1) for word in spellings.split()}
_UNITS = rf"\b(?P<units>\d{{1,2}}|{'|'.join(_HOW_MANY)})\s?[xх×]?\s?{words.UNIT}"
_SEVERAL = regex.compile(
    rf"(?:{_UNITS}\s+(?:of|по|из|de)|(?P<units>[1-9])\s?[xх×*])\s?(?P<figures>\d{{1,3}})(?![.,]?\d)", regex.I
)
# A number of units and not of figures, or perhaps so: "2 units of cavalry", "3x Cavalry (6)".
_PERHAPS_UNITS = regex.compile(rf"{_UNITS}|^[1-4]\s?[xх×]\D+\(\d+\)$", regex.I)
# "+1 morale" is an upgrade, and "morale (+6)" its price.
_STRAY_PLUS = regex.compile(r"\d\+\d|\d \+ \d++(?! ?\p{L})|(?<!\()\+(?!1\b)\d")


def entries_in(line: Line, part: str, in_staff: bool) -> Iterator[Row]:
    if len(line.text) > LONGEST_LINE or len(line.held) > 2:
        yield Row(line.number, line.source, {"part": part, "type": line.source[:LONGEST_LINE]})
    elif line.struck:
        yield Row(line.number, line.source, {"value": line.source}, "unclear")
    else:
        texts = _separated(line)
        for text in texts:
            yield from _Phrase(line, text, in_staff).rows(text if len(texts) > 1 else line.source, part)


def _separated(line: Line) -> list[str]:
    """Parts a line such as "10 saku, 6 tate", but only where each side is a whole entry."""
    if line.held:
        return [line.text]
    first, *rest = _BETWEEN_ENTRIES.split(line.text)
    texts = [first]
    for separator, text in zip(rest[::2], rest[1::2], strict=True):
        before, after = _Phrase(line, texts[-1]), _Phrase(line, text.strip())
        if after.stands_alone(strictly=True) and before.stands_alone() and not before.is_nickname(texts[-1], text):
            texts.append(after.text)
        else:
            texts[-1] += separator + text
    return texts


class _Phrase:
    """Each step takes what it has read out of `text`."""

    def __init__(self, line: Line, text: str, in_staff: bool = False) -> None:
        self.line, self.text, self.in_staff = line, text, in_staff
        self._words, self._known = line.words_in, line.known

    def _take(self, pattern: regex.Pattern[str]) -> str:
        match = pattern.search(self.text)
        if not match:
            return ""
        self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}".strip()
        return next(filter(None, match.groups()), "")

    def _meanings(self, text: str) -> list[Thing]:
        """The types that the text's known words can mean."""
        found = self._words(text)
        if is_person(found):
            return [Thing("character", "")]
        return self.line.vocabulary.candidates(
            " ".join(word.text for word in found if self._known(word) and word.kind not in EXTRAS)
        )

    def stands_alone(self, strictly: bool = False) -> bool:
        """Strictly, its number must be a count for certain, unlike that of "sohei - 38"."""
        found = self._words(self.text)
        if not any(word.kind in ("", "office", *TYPES) and self._known(word) for word in found):
            return False
        if is_person(found):
            return not all(map(self._known, found))
        text = _NUMBER.sub("", self.text)
        counted = TIMES.search(text) or (COUNT.match if strictly else COUNT.search)(text)
        return bool(counted) and len(self._meanings(text)) == 1

    def is_nickname(self, head: str, tail: str) -> bool:
        """As "Monks" is of "15 sohei": another word for the same troops, and written as a name."""
        own, others = WORD.findall(head), WORD.findall(tail)
        if len(own) != 1 or own[0].islower() or plain(own[0]) in map(plain, others):
            return False
        return not set(self._meanings(head)).isdisjoint(self._meanings(tail))

    def rows(self, source: str, part: str) -> list[Row]:
        units, several = 1, _SEVERAL.match(self.text)
        # "4x3" may as well be four figures at three points.
        if several and (how_many := _how_many(several["units"])) < int(several["figures"]):
            units, self.text = how_many, several["figures"] + self.text[several.end() :]
        cells = self._cells(part)
        if not cells:
            return [Row(self.line.number, source, {"value": source}, "unclear")]
        if units > 1 and cells["points"]:
            cells["points"] = f"{float(cells['points'].replace(',', '.')) / units:g}"
        return [Row(self.line.number, source, cells) for _unit in range(units)]

    def _cells(self, part: str) -> dict[str, str] | None:
        """None if its numbers can be read in more than one way."""
        cells = {"part": part, "number": self._take(_NUMBER)}
        details = {"profile": self._take(_PROFILE)}
        cells["points"] = self._take(_POINTS)
        details["leads"] = self._take(_LEADS)
        self._take(words.NO_UPGRADES)
        if _PERHAPS_UNITS.search(self.text) and not is_person(self._words(self.text)):
            return None
        # The 2 of "12 cavalry x2" is no price.
        ends_in_count = any(not COUNT.search(self.text, times.end()) for times in TIMES.finditer(self.text))
        self.text = TIMES.sub(r" \1\2 ", self.text).strip()
        if not cells["number"] and len(COUNT.findall(self.text)) > 1:
            cells["number"] = self._take_bare_number()
        cells["name"] = self._take_name()
        details["title"] = self.line.held[-1] if HELD in self.text else ""
        details["raises"] = self._take_raises()
        found = self._words(self.text)
        person, counts = is_person(found), len(COUNT.findall(self.text))
        if _STRAY_PLUS.search(self.text) or (ends_in_count and counts > 1):
            return None
        if not cells["points"] and not ends_in_count and counts > (0 if person or self.in_staff else 1):
            cells["points"] = self._take(_LAST_NUMBER)
        cells["count"] = " ".join(COUNT.findall(self.text))
        return cells | self._sorted(found, person) | {key: text for key, text in details.items() if text}

    def _sorted(self, found: list[Found], person: bool) -> dict[str, str]:
        """The words that are left, as a type and what is added to it."""

        def is_extra(word: Found) -> bool:
            if word.thing:
                return word.kind in EXTRAS
            return not self._known(word) and (person or "+" in self.text[: word.start])

        cells = {"type": " ".join(word.text for word in found if not is_extra(word))}
        extras = list(filter(is_extra, found))
        if not cells["type"] and self.in_staff:
            cells["type"] = words.written(words.OTHERS, "character")
        elif not person:
            # A unit that is called free is in the Base, not a gift of the clan.
            if parts := [word.text for word in extras if word.kind == "part" and word.thing != Thing("part", "clan")]:
                cells["part"] = " ".join(parts)
            extras = [word for word in extras if word.kind != "part"]
        return {**cells, "upgrades": ", ".join(word.text for word in extras)}

    def _take_name(self) -> str:
        if self.line.held:
            self.text = self.text.replace(HELD, " ", 1)
            return self.line.held[0]
        for separator in (STRONG, COUNT, _WEAK):
            if match := separator.search(self.text):
                head, tail = self.text[: match.start()], self.text[match.start() :]
                if self._is_name(head, tail, separator):
                    self.text = tail
                    return head.strip(" ,;:(–—-")
        return self._take_unknown_words()

    def _is_name(self, head: str, tail: str, separator: regex.Pattern[str]) -> bool:
        found, meanings = self._words(head), len(self._meanings(tail))
        if not WORD.search(head) or (separator is COUNT and not found):
            return False
        if not any(map(self._known, found)):
            return bool(meanings) or (separator is STRONG and bool(WORD.search(tail)) and not COUNT.match(head))
        if separator is _WEAK or COUNT.match(head) or (COUNT.search(head) and not COUNT.search(tail)):
            return False
        if is_person(found) and (len(found) > 1 or is_person(self._words(tail))):
            return False
        # "Heavy cavalry 8 riders" is one type, where "Heavy: 8 riders" is a name and another.
        if separator is COUNT and all(map(self._known, found)) and not self.is_nickname(head, tail):
            return False
        # "Yari: 20 ashigaru" is a name and half a type; "Samurai - archers" is one type.
        return meanings == 1 or (meanings > 1 and separator is STRONG and bool(COUNT.match(tail[1:].strip(" –—-"))))

    def _take_unknown_words(self) -> str:
        """They are a name if they stand together and apart from the rest, as in "Cavalry (Storm) x12"."""
        found = self._words(self.text)
        unknown = [word for word in found if not self._known(word)]
        if not unknown:
            return ""
        start, end = unknown[0].start, unknown[-1].end
        before, name, after = self.text[:start].rstrip(), self.text[start:end], self.text[end:]
        if any(map(self._known, self._words(name))) or name[0].islower() or before.endswith("+"):
            return ""
        if not self.in_staff and not is_person(found):
            apart = not before or (before[-1] in "(,:–—-" and after.lstrip()[:1] in "),:–—-")
            if not apart or self.line.vocabulary.is_near_miss(word.text for word in unknown):
                return ""
        self.text = f"{before} {after}"
        return name

    def _take_bare_number(self) -> str:
        """The 7 of "7 Wind: 12 cavalry", but not the 12 of "12 cavalry - 37" or of "12 cavalry 5 sohei"."""
        match = regex.match(r"(\d{1,6})\s+(\D+)(\d.*)", self.text)
        if not match or not self._meanings(match[3]):
            return ""
        number, head, tail = match.groups()
        as_a_name = ":" in head and not head.islower()
        if any(map(self._known, self._words(head))) and not as_a_name and not self.is_nickname(head, tail):
            return ""
        self.text = head + tail
        return number

    def _take_raises(self) -> str:
        raises = []
        for word in self._words(self.text):
            if word.kind == "characteristic":
                name = regex.escape(word.text)
                pattern = regex.compile(rf"{name}\s*\+\s*(\d{{1,3}})|\+(\d{{1,3}})\s*(?:\p{{L}}{{1,2}}\s)?{name}")
                if by := self._take(pattern):
                    raises.append(f"{word.text} +{by}")
        return ", ".join(raises)


def _how_many(text: str) -> int:
    return int(text) if text.isdecimal() else _HOW_MANY.get(text.lower(), 1)
