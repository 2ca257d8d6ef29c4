"""Takes a typed entry apart into the cells that a table would have had."""

import regex

from . import numbers, words
from .extras import DENIAL, has_minus, is_undecided, split_raises, split_roll, without_denied
from .lines import HELD, LONGEST_LINE, Line
from .names import is_nickname, is_only_a_name, split_extras, split_name
from .numbers import COUNT, TIMES
from .rows import NO_VALUE, Row, joined
from .vocabulary import EXTRAS, TYPES, Found, Thing, Vocabulary, is_person

# Outside brackets only.
_BETWEEN_ENTRIES = regex.compile(rf"((?:[,;]\s|;|\s{words.AND}\s)(?![^(]*\)))")
_ENDS_IN_A_DASH = regex.compile(r"\p{L}:? ?[-–—]$")
_TYPE_THEN_COUNT = regex.compile(r"[\p{L} -]+\p{L} \d{1,2}\b")
_NUMBER_AT_EACH_END = regex.compile(r"\d{1,2}\s\D+?(?P<last>\d{1,3})[)\].;]?")


def entries_in(line: Line, in_staff: bool) -> list[Row]:
    if len(line.text) > LONGEST_LINE or len(line.held) > 2:
        return [line.row("entry", type=line.source[:LONGEST_LINE], upgrades="")]
    vocabulary = line.vocabulary
    text = numbers.worked_out(numbers.in_digits(line.text, vocabulary))
    texts = [text]
    if not line.held:
        texts = _holders(text, vocabulary) or _by_weapon(text, vocabulary) or _separated(text, vocabulary)
    rows = []
    for text in texts:
        row = _Phrase(line, text, in_staff).row()
        if len(texts) > 1:
            row.source = text.strip()
        rows.append(row)
    return rows


def _holders(text: str, vocabulary: Vocabulary) -> list[str]:
    """An entry for each name in "Samurai-daisho: Goro (archery), Jiro" or "Goro and Jiro, samurai-daisho"."""
    offices = [word for word in vocabulary.words_in(text) if word.thing and word.kind == "office"]
    office = vocabulary.rules.office.get(offices[0].thing.key) if len(offices) == 1 and offices[0].thing else None
    if not office or not office.several:
        return []
    before, after = text[: offices[0].start], text[offices[0].end :]
    if not before.strip():
        listed = after.lstrip(" :–—-")
    elif not any(map(str.isalnum, after)):
        listed = before.rstrip(" ,:(–—-")
    else:
        return []
    first, *rest = _BETWEEN_ENTRIES.split(listed)
    holders = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        if is_only_a_name(piece.partition("(")[0], vocabulary):
            holders.append(piece)
        else:
            holders[-1] += separator + piece
    return [f"{offices[0].text}: {holder}" for holder in holders] if len(holders) > 1 else []


def _by_weapon(text: str, vocabulary: Vocabulary) -> list[str]:
    """An entry for each weapon in "Ashigaru: 20 with spears, 20 with bows"."""
    troops, _colon, listed = text.partition(":")
    pieces = [piece.strip() for piece in _BETWEEN_ENTRIES.split(listed)[::2]]
    if len(pieces) < 2 or any(map(str.isdigit, troops)) or len(vocabulary.meanings(troops)) < 2:
        return []
    texts = [f"{piece} {troops}" for piece in pieces]
    return texts if all(_stands_alone(one, vocabulary, surely_counted=True) for one in texts) else []


def _separated(text: str, vocabulary: Vocabulary) -> list[str]:
    """Parts a line such as "10 saku, 6 tate", but only where each side is a whole entry."""
    first, *rest = _BETWEEN_ENTRIES.split(text)
    texts = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        counts_last = _both_count_last(texts[-1], piece.strip(), vocabulary)
        if (
            _stands_alone(piece.strip(), vocabulary, surely_counted=not counts_last)
            and _stands_alone(texts[-1], vocabulary, surely_counted=False)
            and not is_nickname(texts[-1], piece, vocabulary)
        ):
            texts.append(piece.strip())
        else:
            texts[-1] += separator + piece
    return texts


def _both_count_last(one: str, other: str, vocabulary: Vocabulary) -> bool:
    """As in "saku 6, tate 4". "Cavalry 10, heavy 41" may be one troop and its price."""
    if not _TYPE_THEN_COUNT.match(one) or not _TYPE_THEN_COUNT.match(other):
        return False
    return not vocabulary.meanings(f"{one} {other}")


def _stands_alone(text: str, vocabulary: Vocabulary, surely_counted: bool) -> bool:
    """The number of "sohei - 38" is not surely a count."""
    found = vocabulary.words_in(text)
    if not any(word.kind in ("", "office", *TYPES) and vocabulary.knows(word) for word in found):
        return False
    if is_person(found):
        return not all(map(vocabulary.knows, found))
    text = numbers.UNIT_NUMBER.sub("", text)
    counted = COUNT.match(text) if surely_counted else COUNT.search(text)
    return bool(counted or TIMES.search(text)) and len(vocabulary.meanings(text)) == 1


class _Phrase:
    """Each step takes what it has read out of `text`, and puts it in a cell."""

    def __init__(self, line: Line, text: str, in_staff: bool) -> None:
        self.line, self.text, self.in_staff = line, text, in_staff
        self.vocabulary = line.vocabulary
        self.cells: dict[str, str] = {}
        self.prices: list[str] = []
        self.unread: list[str] = []
        self.ambiguous = False
        self.other_count = 0

    def row(self) -> Row:
        self._take_copies()
        self.cells["number"] = self._take(numbers.UNIT_NUMBER)
        self.cells["profile"] = self._take(numbers.PROFILE)
        roll, self.text = split_roll(self.text, self.vocabulary)
        self.cells["roll"] = roll or self._take(numbers.ROLL)
        self.cells["leads"] = self._take(numbers.LEADS)
        if not self.cells["leads"] and (self.in_staff or is_person(self.vocabulary.words_in(self.text))):
            self.cells["leads"] = self._take(numbers.LEADS_TROOPS)
        self._take_prices(numbers.PRICE)
        self.text = without_denied(self.text, self.vocabulary)
        is_marked = self._unmark_count()
        if not self.cells["number"]:
            self.cells["number"] = self._take_bare_number()
        self._take_name()
        self.cells["raises"], self.text = split_raises(self.text, self.vocabulary)
        self._take_count(is_marked)
        upgrades = self._sort_words()
        row = self.line.row("entry", **{key: text for key, text in self.cells.items() if text}, upgrades=upgrades)
        row.unread, row.other_count = self.unread, self.other_count
        if NO_VALUE in self.line.text:
            row.doubt = "no_value"
        elif self.ambiguous:
            row.doubt = "ambiguous"
        return row

    def _take(self, pattern: regex.Pattern[str]) -> str:
        match = pattern.search(self.text)
        if not match:
            return ""
        self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}".strip()
        return next(filter(None, match.groups()), "")

    def _take_prices(self, pattern: regex.Pattern[str], leaving: int = 0) -> None:
        """From the end, for as long as more than `leaving` numbers could be the count."""
        for match in reversed(list(pattern.finditer(self.text))):
            if len(COUNT.findall(self.text)) > leaving or not COUNT.search(match[0]):
                self.prices.append(next(filter(None, match.groups())))
                self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}".strip()
        self.text = regex.sub(r"\s*[(\[]\s*[)\]]", "", self.text)

    def _take_copies(self) -> None:
        number = numbers.UNIT_NUMBER.match(self.text)
        # The "2." before "2 units of 20" only numbers the line.
        several = numbers.SEVERAL_UNITS.match(self.text) or (
            number and numbers.SEVERAL_UNITS.match(self.text, number.end())
        )
        # "4x3" may as well be four figures at three points.
        if several and int(several["units"]) < int(several["figures"]):
            self.cells["copies"] = several["units"]
            self.text = several["figures"] + self.text[several.end() :]

    def _unmark_count(self) -> bool:
        """Writes "x12" as "12". True if that is the line's last number, which then is no price."""
        if numbers.PERHAPS_UNITS.search(self.text) and not is_person(self.vocabulary.words_in(self.text)):
            self.ambiguous = True
        marks = list(TIMES.finditer(self.text))
        if marks and int(marks[0][1] or marks[0][2]) > 4:
            self._take_prices(regex.compile(rf"\[\s*({numbers.DECIMAL})\s*\]"))
        is_last = any(not COUNT.search(self.text, mark.end()) for mark in TIMES.finditer(self.text))
        self.text = TIMES.sub(r" \1\2 ", self.text).strip()
        return is_last

    def _take_bare_number(self) -> str:
        """The 7 of "7 Wind: 12 cavalry", but not the 12 of "12 cavalry - 37" or of "12 cavalry 5 sohei"."""
        match = regex.match(r"(\d{1,6})\s+(\D+)(\d.*)", self.text)
        if not match or len(COUNT.findall(self.text)) < 2 or not self.vocabulary.meanings(match[3]):
            return ""
        number, head, tail = match.groups()
        as_a_name = ":" in head and not head.islower()
        if self.vocabulary.knows_any(head) and not as_a_name and not is_nickname(head, tail, self.vocabulary):
            return ""
        self.text = head + tail
        return number

    def _take_name(self) -> None:
        if self.line.held:
            self.cells["name"] = self.line.held[0]
            self.cells["title"] = "".join(self.line.held[1:])
            self.text = self.text.replace(HELD, " ")
            return
        name, self.text = split_name(self.text, self.vocabulary, self.in_staff)
        name, extras = split_extras(name, self.vocabulary)
        # As "led by" in "12 cavalry, led by Goro (karo)".
        if lead_in := regex.match(r"(?:\p{Ll}+ )+(?=\p{Lu})", name):
            self.unread.append(lead_in[0].strip())
            name = name[lead_in.end() :]
        self.cells["name"] = name
        if name.count("(") > name.count(")") and COUNT.search(name):
            self.ambiguous = True
        if extras:
            self.text = f"{extras}, {self.text}"

    def _take_count(self, is_marked: bool) -> None:
        found = self.vocabulary.words_in(self.text)
        if numbers.STRAY_PLUS.search(self.text) or (is_marked and len(COUNT.findall(self.text)) > 1):
            self.ambiguous = True
        is_character = is_person(found) or (self.in_staff and not self.vocabulary.meanings(self.text))
        # A character has no count, and nor has a line such as "discipline (3)".
        only_extras = bool(found) and all(word.kind in EXTRAS for word in found) and not COUNT.match(self.text)
        leaving = 0 if is_character or only_extras else 1
        if not is_marked:
            if ends := _NUMBER_AT_EACH_END.fullmatch(self.text):
                self.other_count = int(ends["last"])
            if not self.prices:
                self._take_prices(numbers.LAST_NUMBER, leaving)
            self._take_prices(numbers.BRACKETED, leaving)
        self.cells["count"] = " ".join(COUNT.findall(self.text))
        self.cells["points"] = "; ".join(self.prices)
        if self.ambiguous:
            self.cells["count"] = ""
        else:
            self.unread += _stray_numbers(self.text, found)

    def _sort_words(self) -> str:
        """Sorts the words that are left into the type and the part. Returns the rest, which are added to it."""
        found = self.vocabulary.words_in(self.text)
        person = is_person(found)
        self.ambiguous |= is_undecided(found)
        types, parts, extras = [], [], []
        # A line's text has lost the dash at its end.
        signed = f"{self.text} -" if _ENDS_IN_A_DASH.search(self.line.source) else self.text
        for word in found:
            if not self._is_extra(word, person):
                types.append(word.text)
            elif has_minus(word, signed):
                extras.append(f"-{word.text}")
            elif word.kind != "part" or person:
                extras.append(word.text)
            # A unit that is called free is in the Base, not a gift of the clan.
            elif word.thing != Thing("part", "clan"):
                parts.append(word.text)
            # What is denied must not be bought by leaving out the word that denies it.
            if not word.thing and DENIAL.fullmatch(word.text):
                self.ambiguous = True
            if word.thing and self.text.startswith("?", word.end):
                self.ambiguous = True
        self.cells["type"] = " ".join(types)
        self.cells["part"] = " ".join(parts)
        return joined(*extras)

    def _is_extra(self, word: Found, person: bool) -> bool:
        if word.thing:
            return word.kind in EXTRAS
        if self.vocabulary.knows(word):
            return False
        if person or "+" in self.text[: word.start]:
            return True
        # Beside a whole type, an unknown word is asked about alone, unless it is a type's word misspelt.
        return bool(self.vocabulary.meanings(self.text)) and not self.vocabulary.is_near_type(word.text)


def _stray_numbers(text: str, found: list[Found]) -> list[str]:
    """Those that are no count, no part of a word, and not the 1 of "+1 morale"."""
    for word in reversed(found):
        text = f"{text[: word.start]} word {text[word.end :]}"
    return regex.findall(r"\d+", regex.sub(r"\+1\b", "", COUNT.sub("", text)))
