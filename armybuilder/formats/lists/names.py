"""Tells the name that a player gave to a unit or a character from the words around it."""

import regex

from . import words
from .lines import STRONG
from .numbers import COUNT
from .vocabulary import WORD, Vocabulary, is_person, plain

_WEAK = regex.compile(r"[,;(]")
_AFTER_A_NAME = regex.compile(r"[,;(\[+/]|\s[-–—]\s")
_BETWEEN_NAMES = regex.compile(rf"\s*[,;]\s*|\s+{words.AND}\s+")
_ADDED = ("upgrade", "flag", "trait", "skill", "part")


def split_name(text: str, vocabulary: Vocabulary, in_staff: bool) -> tuple[str, str]:
    """The name, which may be empty, and the rest of the text."""
    for separator in (STRONG, COUNT, _WEAK):
        if match := separator.search(text):
            head, tail = text[: match.start()], text[match.start() :]
            if _is_name(head, tail, separator, vocabulary):
                name = head.rstrip(" ,;:([–—-").lstrip(" ,;:(–—-")
                return name, text[head.index(name) + len(name) :]
    return _unknown_words(text, vocabulary, in_staff)


def is_nickname(head: str, tail: str, vocabulary: Vocabulary) -> bool:
    """As "Monks" is of "15 sohei": another word for the same troops, and written as a name."""
    own, others = WORD.findall(head), WORD.findall(tail)
    if len(own) != 1 or own[0].islower() or plain(own[0]) in map(plain, others):
        return False
    return not set(vocabulary.meanings(head)).isdisjoint(vocabulary.meanings(tail))


def is_only_a_name(text: str, vocabulary: Vocabulary) -> bool:
    said = WORD.findall(text)
    return 0 < len(said) <= 3 and said[0][0].isupper() and not vocabulary.knows_any(text)


def names_in(name: str) -> list[str]:
    """Two for "Goro, Jiro", but one for "Goro, son of Jiro"."""
    names = _BETWEEN_NAMES.split(name)
    return names if all(one[:1].isupper() for one in names) else [name]


def split_extras(name: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Parts "Chiyo (onna-bugeisha)" or "Saburo, loyal" into the name and what is said of its bearer."""
    added = [word for word in vocabulary.scan(name, _ADDED) if word.thing]
    for word in added:
        if word.start == 1 and name[0] in "([":
            return name[word.end :].strip(" )]:"), word.text
        marks = list(_AFTER_A_NAME.finditer(name, 1, word.start))
        if marks:
            return name[: marks[0].start()].strip(), name[marks[0].start() :]
        if word.kind == "flag" and word.thing and word.thing.key == "onna_bugeisha":
            return f"{name[: word.start]} {name[word.end :]}".strip(" ,:()–—-"), word.text
        if word.start and word.text.islower() and word.kind != "part":
            before = name[: word.start].split()
            if not vocabulary.is_filler(before[-1]):
                return " ".join(before), name[word.start :]
    return name, ""


def _is_name(head: str, tail: str, separator: regex.Pattern[str], vocabulary: Vocabulary) -> bool:
    found, meanings = vocabulary.words_in(head), len(vocabulary.meanings(tail))
    if not WORD.search(head) or (separator is COUNT and not found):
        return False
    if not any(map(vocabulary.knows, found)):
        return bool(meanings) or (separator is STRONG and bool(WORD.search(tail)) and not COUNT.match(head))
    if separator is _WEAK or COUNT.match(head) or (COUNT.search(head) and not COUNT.search(tail)):
        return False
    if is_person(found) and (len(found) > 1 or is_person(vocabulary.words_in(tail))):
        return False
    # "Heavy cavalry 8 riders" is one type, where "Heavy: 8 riders" is a name and another.
    if separator is COUNT and all(map(vocabulary.knows, found)) and not is_nickname(head, tail, vocabulary):
        return False
    # "Yari: 20 ashigaru" is a name and half a type; "Samurai - archers" is one type.
    counted_next = separator is STRONG and bool(COUNT.match(tail[1:].strip(" –—-")))
    if meanings > 1 and len(found) == 1 and counted_next:
        return True
    # Nor is "Samurai: 10 with arquebuses" or "Heavy cavalry: 8 riders" a name and other troops.
    own = vocabulary.meanings(head)
    if len(own) == 1 and len(found) == 1 and len(WORD.findall(head)) > 1 and own != vocabulary.meanings(tail):
        return False
    return meanings == 1 or (meanings > 1 and counted_next and len(vocabulary.meanings(f"{head} {tail}")) != 1)


def _unknown_words(text: str, vocabulary: Vocabulary, in_staff: bool) -> tuple[str, str]:
    """They are a name if they stand together and apart from the rest, as in "Cavalry (Storm) x12"."""
    found = vocabulary.words_in(text)
    unknown = [word for word in found if not vocabulary.knows(word)]
    if not unknown:
        return "", text
    start, end = unknown[0].start, unknown[-1].end
    before, name, after = text[:start].rstrip(), text[start:end], text[end:]
    if vocabulary.knows_any(name) or name[0].islower() or before.endswith("+"):
        return "", text
    if not in_staff and not is_person(found):
        apart = not before or (before[-1] in "(,:–—-" and after.lstrip()[:1] in "),:–—-")
        if not apart or vocabulary.is_near_miss(word.text for word in unknown):
            return "", text
    return name, f"{before} {after}"
