"""The lines of a list that are no entries: headings, sums, titles, and what is said of the whole army."""

from typing import cast

import regex

from . import numbers, words
from .lines import HELD, LONGEST_LINE, STRONG, Line
from .rows import Kind, Row
from .vocabulary import HEADERS, OTHERS, PARTS, SECTIONS, TYPES, WORD, Vocabulary, is_person, plain

_NUMBERING = regex.compile(r"^(?:(?:part|часть|partie)\s+)?(?:[IVX]+|\d|[A-CА-В])\s?[.):](?!\d)\s*", regex.I)
_IDLE = frozenset(map(plain, words.IN_A_HEADING.split()))
_LONGEST_HEADING = 8
# "No reinforcements" and "Base upgrades" begin no part.
_UNSURE = regex.compile(rf"\b{words.WITHOUT}\b|{words.UPGRADES}", regex.I)


def _is_entry(text: str, vocabulary: Vocabulary) -> bool:
    found = vocabulary.scan(text[:LONGEST_LINE], (*TYPES, "office"))
    return is_person(found) or (numbers.has_count(text[:LONGEST_LINE]) and any(map(vocabulary.knows, found)))


def looks_like_an_entry(line: Line) -> bool:
    """A misspelt one too, which must not pass for the list's title."""
    text = numbers.in_digits(line.text[:LONGEST_LINE], line.vocabulary)
    counted = regex.match(r"\d{1,2}\s?[xх×]? (\p{L}+)", text)
    return _is_entry(text, line.vocabulary) or bool(counted and line.vocabulary.is_near_miss([counted[1]]))


def _said(text: str) -> list[str]:
    return WORD.findall(words.POINTS_WORD.sub("", _NUMBERING.sub("", text)))


def _parts(said: list[str]) -> list[str]:
    """The gift of the clan is left out, since "clan" and "free" have other uses."""
    found = [PARTS.find(word) for word in said]
    return list(dict.fromkeys(part for part in found if part and part != "clan"))


def _is_idle(word: str, vocabulary: Vocabulary) -> bool:
    if plain(word) in _IDLE or vocabulary.is_filler(word):
        return True
    return bool(_parts([word]) or _section(word)) or HEADERS.find(word) == "total"


def _section(text: str) -> str:
    """A section is "Characters", while "Character (Core)" is one of them."""
    if text.lower() in "|".join(words.OTHERS["character"]).lower().split("|"):
        return ""
    return SECTIONS.find(text) or ""


def beside_a_sum(text: str, vocabulary: Vocabulary) -> list[str]:
    """The words that say more than whose sum it is."""
    return [word for word in _said(text[:LONGEST_LINE]) if not _is_idle(word, vocabulary) and plain(word) != "по"]


def total_row(line: Line) -> Row | None:
    """As "Total: 160", "Итого по ядру 132", "Core total" or "Base upgrades: 8"."""
    if line.held or len(line.text) > LONGEST_LINE:
        return None
    said = _said(line.text)
    parts = _parts(said)
    is_total = any(HEADERS.find(word) == "total" for word in said[:3]) and not _is_entry(line.text, line.vocabulary)
    of_base_upgrades = parts == ["base"] and len(said) <= 3 and regex.search(words.UPGRADES, line.text, regex.I)
    rest = beside_a_sum(line.text, line.vocabulary)
    stated = numbers.numbers_in(line.text)
    if (
        not (is_total or (of_base_upgrades and stated))
        or line.vocabulary.knows_any(" ".join(rest))
        or (rest and not stated)
    ):
        return None
    row = line.row("total", points=line.text, part=parts[0] if len(parts) == 1 else "")
    # "Core (total 78)" may stand over its part as well as under it.
    if is_total and len(parts) == 1 and _parts(said[:1]):
        row.kind = "heading"
    row.may_be_heading = is_total and len(parts) == 1
    row.unread += rest
    return row


def about_row(line: Line) -> Row | None:
    """As "Clan: Hayashi" or "General - Oda"."""
    if regex.match(r"\p{L}+ (?:clan|клан)\b", line.text, regex.I) and (row := title_row(line)).kind == "clan":
        return row
    label, value = [*STRONG.split(line.text, maxsplit=1), ""][:2]
    key = HEADERS.find(label) if value.strip() else None
    first, _space, rest = line.text.partition(" ")
    if not key and HEADERS.find(first) == "clan" and rest:
        key, value = "clan", rest
    if not key or key == "total":
        return None
    if key != "remark" and HELD not in value and _is_entry(value, line.vocabulary):
        return None
    return line.row(cast(Kind, key), value=line.restored(value))


def heading_row(line: Line) -> Row | None:
    """A line that names one part and no entry, as "II. Reinforcements for the first game (34.5 / 50)"."""
    if line.held or len(line.text) > 200 or numbers.UNIT_NUMBER.fullmatch(line.text):
        return None
    vocabulary, said = line.vocabulary, _said(line.text)
    name = " ".join(word for word in said if plain(word) not in ("of", "из", "sur"))
    stated = " ".join(numbers.ANY_NUMBER.findall(_NUMBERING.sub("", line.text)))
    if section := SECTIONS.find(name):
        return line.row("heading", section=section, points=stated)
    if part := PARTS.find(" ".join(said)):
        return line.row("heading", part=part, points=stated)
    rest = [word for word in said if not _is_idle(word, vocabulary)]
    reserve = [word for word in rest if OTHERS.find(word) == "reserve"]
    rest = [word for word in rest if word not in reserve and HEADERS.find(word) != "clan"]
    parts = _parts(said)
    if len(said) > _LONGEST_HEADING or vocabulary.knows_any(" ".join(rest)) or (reserve and rest and not parts):
        return None
    if len(parts) == 1 and (not rest or _parts(said[:3])) and not _UNSURE.search(line.text):
        row = line.row("heading", part=parts[0], points=stated)
        if "staff" in map(_section, said):
            row.cells["section"] = "staff"
        if rest and not words.POINTS_WORD.search(line.text) and "/" not in line.text:
            rest.append(row.cells.pop("points"))
        row.unread += rest
        return row
    # What follows a heading that is not understood must not join the part above it.
    if ((parts or reserve) and not rest) or (
        len(said) == 1 and len(name) > 6 and vocabulary.nearest(name, ["part"], 0.85)
    ):
        return line.row("heading", unclear=line.text, points=stated)
    return None


def heading_before_entries(line: Line) -> Row | None:
    """As the start of "Core: 12 cavalry" or "Core (karo)". The line keeps only the entries."""
    match = regex.search(r":|\s[-–—]\s|[–—]|\((?=[^()]*\p{L}[^()]*\)\W*$)", line.text[:100])
    if not match:
        return None
    head = Line(line.number, line.text[: match.start()], line.vocabulary)
    heading = None if HELD in head.text else heading_row(head)
    rest = line.text[match.start() :].lstrip(" :–—-")
    if not heading or heading.unread or heading.cells.get("section") == "others" or "unclear" in heading.cells:
        return None
    found = line.vocabulary.scan(rest[:LONGEST_LINE], (*TYPES, "office"))
    if heading.cells.get("part") == "clan" or not any(map(line.vocabulary.knows, found)):
        return None
    heading.struck = line.struck
    line.text = line.source = regex.sub(r"^\(([^()]*)\)\W*$", r"\1", rest)
    line.source = line.restored(line.source)
    return heading


def title_row(line: Line) -> Row:
    """A line above the list. It may name the clan, though "Against Uchida" names another's."""
    vocabulary, text = line.vocabulary, line.restored(line.text)
    row = line.row("title", value=text)
    own = regex.split(rf"\b{words.AGAINST}\b", text[:LONGEST_LINE], flags=regex.I)[0]
    found = vocabulary.scan(own, ["clan"])
    clans = {word.thing.key for word in found if word.thing}
    if len(clans) != 1:
        return row
    others = [word.text for word in found if not word.thing and not words.POINTS_WORD.fullmatch(word.text)]
    if own == text and all(HEADERS.find(word) == "clan" for word in others):
        return line.row("clan", value=clans.pop(), points=" ".join(numbers.ANY_NUMBER.findall(text)))
    row.cells["clan"] = clans.pop()
    return row


def is_signature(line: Line) -> bool:
    """As "Created with another program"."""
    return bool(words.SIGNATURE.search(line.text[:LONGEST_LINE])) and not _is_entry(line.text, line.vocabulary)


def may_be_heading(line: Line) -> bool:
    """Of a line that was not understood as one."""
    text = line.text[:LONGEST_LINE]
    if _is_entry(text, line.vocabulary):
        return False
    said = _said(text)
    if _parts(said):
        return True
    is_counted = numbers.COUNT.match(_NUMBERING.sub("", text)) or numbers.TIMES.search(text)
    if is_counted or line.vocabulary.meanings(text):
        return False
    return text.endswith(":") or (len(said) <= 4 and not text.endswith(("!", "?")))
