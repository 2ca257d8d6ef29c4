"""One typed line without its markup, and what kind of line it is."""

from collections.abc import Iterable

import regex

from armybuilder.rules import limits

from . import words
from .rows import Row
from .vocabulary import HEADERS, OTHERS, SECTIONS, TYPES, WORD, Found, Vocabulary, part_heading

# Stands in a line's text for what was in quotes.
HELD = "\0"
LONGEST_LINE = 400
# Room for the longest notes, with every sign escaped.
_LONGEST_SOURCE = 13 * limits.NOTES
EXTRAS = ("upgrade", "flag", "office", "characteristic", "trait", "skill", "part")
DECIMAL = r"\d{1,6}(?:[.,]\d{1,6})?"
TIMES = regex.compile(r"(?<![\w.,+])(\d{1,6})\s?[xх×*](?!\p{L}|\s?\d)|(?<!\p{L})[xх×*]\s?(\d{1,6})(?![.,]?\d)", regex.I)
# The 1 of "1st Cavalry" counts nothing.
COUNT = regex.compile(rf"(?<![\w+]|\d[.,])((?:(?<!\S)[-−])?{DECIMAL})(?![.,]?\d|(?:st|nd|rd|th|er|re|ème|-[йя])\b)")
STRONG = regex.compile(r":|\s[-–—]\s|[–—]")

_TAGS = "b|i|u|url|quote|code|list|li|ul|ol|size|color|colour|font|center|left|right|spoiler|hr|h[1-6]|indent"
_QUOTED = r"""(?P<quoted>(?<!\\)"(?:[^"\\]|\\.)*+"|«[^«»]*+»|“[^“”]*+”|„[^“”]*+[“”])"""
_CHAT_STAMP = r"^\[[\d./, -]{0,20}\d:\d\d[^\]]{0,16}\] [^:]{1,40}:"
# One pass from the left, so that a tag's quotes are no name, and a name's brackets no tag.
_MARKUP = regex.compile(
    rf"(?P<item>\[\*\])|(?P<struck>\[/?(?:s|strike)\]|~~)|{_CHAT_STAMP}|\[img\].{{0,1000}}?\[/img\]"
    rf"|\[/?(?:{_TAGS})(?:[= ][^\]]{{0,200}})?\]|</?(?:b|i|u|p|br|li|ul)\s*/?>|\*\*|__|^```\w+$|`|{_QUOTED}",
    regex.I,
)
_KEYCAP = regex.compile("\N{VARIATION SELECTOR-16}?\N{COMBINING ENCLOSING KEYCAP}")
_LEAD_IN = regex.compile(r"(?:[\s>•·*+=_~;→–—-]|(?!№)[\p{So}\p{Sk}\p{Mn}\p{Cf}]|#+\s(?!\d))*")
_CLAN_LAST = regex.compile(rf"(\p{{L}}+) (?:clan|клан)(?:\W+\d+\s*{words.POINTS}\W*)?", regex.I)


def is_person(found: Iterable[Found]) -> bool:
    return any(word.kind in ("office", "character") for word in found)


class Line:
    def __init__(self, number: int, source: str, vocabulary: Vocabulary) -> None:
        self.number, self.vocabulary = number, vocabulary
        self.source = source.strip()
        self.held: list[str] = []
        self.struck = False
        if len(self.source) > _LONGEST_SOURCE:
            self.text = self.source
            return
        bare = _MARKUP.sub(self._hold, self.source.replace("\N{ZERO WIDTH SPACE}", ""))
        bare = _KEYCAP.sub(".", bare)
        self.text = _LEAD_IN.sub("", " ".join(bare.split()), count=1).rstrip(" =_~*–—-")

    def _hold(self, match: regex.Match[str]) -> str:
        self.struck |= bool(match["struck"])
        if match["quoted"]:
            self.held.append(match["quoted"])
            return HELD
        return "; " if match["item"] else ""

    def restored(self, text: str) -> str:
        """The end of the line, with what stood in quotes."""
        held = iter(self.held[len(self.held) - text.count(HELD) :])
        return regex.sub(HELD, lambda _match: next(held), text).strip()

    def words_in(self, text: str) -> list[Found]:
        return self.vocabulary.scan(text[:LONGEST_LINE], (*TYPES, *EXTRAS))

    def known(self, word: Found) -> bool:
        return bool(word.thing) or self.vocabulary.is_type_word(word.text)

    def about_the_army(self) -> Row | None:
        if clan := _CLAN_LAST.fullmatch(self.text):
            is_known = self.vocabulary.candidates(clan[1], ["clan"])
            return Row(self.number, self.source, {"value": clan[1]}, "clan") if is_known else None
        label, value = [*STRONG.split(self.text, maxsplit=1), ""][:2]
        first, _space, rest = self.text.partition(" ")
        key = HEADERS.find(label) if value.strip() else None
        if not key and HEADERS.find(first) in ("total", "clan") and rest:
            key, value = HEADERS.find(first), rest
        if not key or (key != "remark" and HELD not in value and self._is_entry(value)):
            return None
        return Row(self.number, self.source, {"value": self.restored(value)}, key)

    def _is_entry(self, text: str) -> bool:
        text = text[:LONGEST_LINE]
        found = self.vocabulary.scan(text, (*TYPES, "office"))
        counted = any(len(count) < 4 for count in COUNT.findall(TIMES.sub(r" \1\2 ", text)))
        return is_person(found) or (counted and any(map(self.known, found)))

    def looks_like_an_entry(self) -> bool:
        """A misspelt one too, which must not pass for the list's title."""
        counted = regex.match(r"\d{1,2}\s?[xх×]? (\p{L}+)", self.text)
        return self._is_entry(self.text) or bool(counted and self.vocabulary.is_near_miss([counted[1]]))

    def only_adds(self) -> bool:
        """As "+ morale" under a unit."""
        if self.held or self.struck or len(self.text) > 100 or COUNT.search(self.text):
            return False
        found = self.words_in(self.text)
        return bool(found) and all(word.kind in ("upgrade", "trait", "skill") for word in found)

    def heading(self) -> Row | None:
        """As "Reinforcements (34.5 / 50)"."""
        if self.held or len(self.text) > 200:
            return None
        name = " ".join(WORD.findall(words.AROUND_A_HEADING.sub("", self.text)))
        if section := SECTIONS.find(name):
            return Row(self.number, self.source, header=section)
        if part := part_heading(self.text):
            stated = words.AROUND_A_HEADING.sub("", self.text) if "/" in self.text else ""
            return Row(self.number, self.source, {"value": part, "points": stated}, "part")
        # What follows a heading that is not understood must not join the part above it.
        if name.isalpha() and (
            OTHERS.find(name) == "reserve" or (len(name) > 6 and self.vocabulary.nearest(name, ["part"], 0.85))
        ):
            return Row(self.number, self.source, {"value": name}, "part")
        return None
