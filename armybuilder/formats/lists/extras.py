"""What is added to a unit or a character, as a line or a cell words it."""

import regex

from . import words
from .vocabulary import Found, Vocabulary

_BOUGHT = ("upgrade", "flag", "trait", "skill")
_NO_UPGRADES = regex.compile(rf"\b{words.WITHOUT}\s+(?:d['’])?{words.UPGRADES}", regex.I)
_DENIED_BEFORE = regex.compile(rf"\b{words.WITHOUT}\s+(?:de\s+|d['’])?$", regex.I)
_DENIED_AFTER = regex.compile(r"\s*[:–—-]?\s*(?:нет|no|non|none)\b(?=\s*(?:[,;.)]|$))", regex.I)
_AS_WELL = regex.compile(r"\s+(?:and|or|nor|и|или|ni|et|ou)\s+", regex.I)
_ROLLED = regex.compile(r"[\s:=]*\d{1,2}(?:\s*\([+−-]?\d\))?")
_MINUS_BEFORE = regex.compile(rf"(?<![\w–-])[-–]$|[−☐{words.CROSSES}]\p{{Mn}}?\s?$")
_MINUS_AFTER = regex.compile(rf"[\s:]*(?:[-–—−](?=\s*(?:[,;)]|$))|[☐{words.CROSSES}])")
DENIAL = regex.compile(rf"\b{words.WITHOUT}\b", regex.I)
_UNDECIDED = regex.compile(words.UNDECIDED, regex.I)


def without_denied(text: str, vocabulary: Vocabulary) -> str:
    """Takes out what is said not to be bought: "no upgrades", "без морали и дисциплины", "morale: no"."""
    if not DENIAL.search(text):
        return text
    text = _NO_UPGRADES.sub("", text)
    kept, end = "", 0
    for word in vocabulary.scan(text, _BOUGHT):
        if not word.thing or word.start < end:
            continue
        between = text[end : word.start]
        if after := _DENIED_AFTER.match(text, word.end):
            kept, end = kept + between, after.end()
        elif before := _DENIED_BEFORE.search(between):
            kept, end = kept + between[: before.start()], word.end
        elif end and _AS_WELL.fullmatch(between):
            end = word.end
    return kept + text[end:]


def is_undecided(found: list[Found]) -> bool:
    """As "morale or discipline" is. Leaving out the one word that is not understood would buy them both."""
    if not any(word.kind in _BOUGHT for word in found):
        return False
    return any(not word.thing and _UNDECIDED.fullmatch(word.text) for word in found)


def has_minus(word: Found, text: str) -> bool:
    """The dash of "-morale" or "morale -" may deny it, or be a bullet. That of "cavalry - morale" only separates."""
    if word.kind not in _BOUGHT:
        return False
    return bool(_MINUS_BEFORE.search(text[: word.start]) or _MINUS_AFTER.match(text, word.end))


def split_roll(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """A roll written as "Command 4, Tactics 2, …", and the rest of the text."""
    spans = []
    for word in vocabulary.words_in(text):
        if word.kind == "characteristic" and (value := _ROLLED.match(text, word.end)):
            spans.append((word.start, value.end()))
    if len(spans) < 2:
        return "", text
    start, end = spans[0][0], spans[-1][1]
    return text[start:end], f"{text[:start]} {text[end:]}"


def split_raises(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The raises among the text, each as "Tactics +1", and the rest of it."""
    raises = []
    for word in vocabulary.words_in(text):
        if word.kind != "characteristic":
            continue
        name = regex.escape(word.text)
        if match := regex.search(rf"{name}\s*\(?\+\s*(\d{{1,3}})|\+(\d{{1,3}})\s*(?:\p{{L}}{{1,2}}\s)?{name}", text):
            raises.append(f"{word.text} +{match[1] or match[2]}")
            text = f"{text[: match.start()]} {text[match.end() :]}"
    return ", ".join(raises), text
