"""The ways in which a line writes its numbers: counts, prices, a unit's own number, a profile and a roll."""

from decimal import Decimal

import regex

from . import words
from .vocabulary import Vocabulary

DECIMAL = r"\d{1,6}(?:[.,]\d{1,6})?"
ANY_NUMBER = regex.compile(r"\d{1,9}(?:[.,]\d{1,6})?")
TIMES = regex.compile(r"(?<![\w.,+])(\d{1,6})\s?[xх×*](?!\p{L}|\s?\d)|(?<!\p{L})[xх×*]\s?(\d{1,6})(?![.,]?\d)", regex.I)
_ORDINAL_ENDING = r"(?:st|nd|rd|th|er|re|ère|e|ème|-?[ыои]?й|-я)\b"
# The 1 of "1st Cavalry" counts nothing.
COUNT = regex.compile(rf"(?<![\w+]|\d[.,])((?:(?<!\S)[-−])?{DECIMAL})(?![.,]?\d|{_ORDINAL_ENDING})")
# "#5", "Unit 5:", "5.", "5th unit" and "5 отряд -".
UNIT_NUMBER = regex.compile(
    rf"^(?:(?:{words.UNIT}\s*)?(?:#|№|n[o°º]\.?)\s*(\d{{1,6}})[.:)]?"
    rf"|{words.UNIT}\s*(\d{{1,6}})\s*(?:[.:)–—-](?!\d)|(?=\0|\(|$))"
    rf"|(\d{{1,6}}){_ORDINAL_ENDING}\s*{words.UNIT}\s*[.:]?|(\d{{1,6}})\s*отряд\b\s*[.:]?"
    r"|(\d{1,6})(?:[.)](?!\d)|(?=\s*\0)))[\s–—-]*",
    regex.I,
)
PROFILE = regex.compile(r"(\d+-\d+/\d+-\d+/\d+(?:-\d+)?)\*?")
ROLL = regex.compile(
    r"(?:\b(?:roll(?:ed)?|stats|накидка|бросок|статы|tirage|jet)\W{0,3})?(?<![\d/-])"
    r"(\d{1,2}(?:\s?[/-]\s?\d{1,2}){3,}|\d(?:,? \d){5})(?![\d/])",
    regex.I,
)
_LEADING = r"\b(?:leads|leading|вед[её]т|командует|mène|commande)"
LEADS = regex.compile(rf"{_LEADING}\s*(?:[\p{{L}}'’]+\s*)?(?:[#№]|n°)?\s*(\d{{1,6}})", regex.I)
# As "leads the cavalry", which gives no unit's number.
LEADS_TROOPS = regex.compile(rf"{_LEADING}\s+([\p{{L}}'’ -]+)(?=[,;.)]|$)", regex.I)
_POINTS = rf"(?:{words.POINTS}|о\.)"
PRICE = regex.compile(rf"({DECIMAL})\s*{_POINTS}|=\s*({DECIMAL})\.?$|\b{_POINTS}\s*[:=]\s*({DECIMAL})", regex.I)
BRACKETED = regex.compile(rf"[(\[]\+?({DECIMAL})\s*[)\]]")
LAST_NUMBER = regex.compile(rf"(?:[-–—:,;]\s+|\s[-–—]|[(\[]|\s)({DECIMAL})\s*[)\]]?[.:;]?$")

# "2 units of 20", "2x20".
SEVERAL_UNITS = regex.compile(
    rf"(?:(?P<units>\d{{1,2}})\s?[xх×]?\s?{words.UNIT}\s+(?:of|по|из|de)|(?P<units>[1-9])\s?(?:[xх×*]|по\b))"
    r"\s?(?P<figures>\d{1,3})(?![.,]?\d)",
    regex.I,
)
# A number of units and not of figures, or perhaps so: "2 units of cavalry", "3x Cavalry (6)", "Cavalry [6] x3".
PERHAPS_UNITS = regex.compile(
    rf"\b\d{{1,2}}\s?[xх×]?\s?{words.UNIT}|^[1-4]\s?[xх×]?\s\D+[(\[]\d+[)\]]"
    rf"|\d по \d|\d\D+{words.UNIT} (?:of|по|de) \d",
    regex.I,
)
# "+1 morale" is an upgrade, and "morale (+6)" its price.
STRAY_PLUS = regex.compile(r"\d\+\d|\d \+ \d++(?! ?\p{L})|(?<!\()\+(?!1\b)\d")

_ADDITION = rf"{DECIMAL}(?:\s?[xх×*]\s?{DECIMAL})?(?:\s?\+\s?{DECIMAL}(?:\s?[xх×*]\s?{DECIMAL})?)*+"
# Arithmetic is a price if it has a result, stands in brackets or after "=" or a dash, or is followed by "points".
_WORKING = regex.compile(
    rf"(?:=\s*)?(?<![\w.,])(?=[\d.,]+\s?[+xх×*]\s?\d){_ADDITION}\s*=\s*(?P<result>{DECIMAL})(?:\s*{_POINTS})?"
    rf"|(?:[(\[=]|\s[-–—])\s*(?=[^=)\]\p{{L}}]*\d\s?\+\s?\d)(?P<sum>{_ADDITION})\s*(?:{_POINTS})?(?:[)\]]|\.?$)"
    rf"|(?<![\w.,])(?=[\d.,]+\s?\+\s?\d)(?P<sum>{_ADDITION})\s*{_POINTS}",
    regex.I,
)


def _values(spellings: tuple[str, ...]) -> dict[str, int]:
    return {word: value for value, group in enumerate(spellings, 1) for word in group.split()}


_NUMBERS, _ORDINALS = _values(words.NUMBERS), _values(words.ORDINALS)
_SPELLED = regex.compile(r"(?<![\w-])(\L<numbers>)(?=\s+(\p{L}+))", regex.I, numbers=list(_NUMBERS))
_SPELLED_ORDINAL = regex.compile(rf"^(\L<ordinals>)\s+{words.UNIT}", regex.I, ordinals=list(_ORDINALS))


def in_digits(text: str, vocabulary: Vocabulary) -> str:
    """Spelled-out numbers as digits. "Seven Spears: 10 samurai" has its count, so there the word is a name's."""
    if ordinal := _SPELLED_ORDINAL.match(text):
        text = f"#{_ORDINALS.get(ordinal[1].lower(), ordinal[1])} {text[ordinal.end() :].lstrip(' :.')}"
    has_count = bool(COUNT.search(UNIT_NUMBER.sub("", PRICE.sub("", text)).partition("(")[0]))

    def digits(match: regex.Match[str]) -> str:
        counts_units = regex.fullmatch(words.UNIT, match[2], regex.I)
        if counts_units or (not has_count and vocabulary.is_type_word(match[2])):
            return str(_NUMBERS.get(match[1].lower(), match[1]))
        return match[0]

    return _SPELLED.sub(digits, text)


def worked_out(text: str) -> str:
    """With the "(25+1)" or "= 36 + 1 = 37" of a price replaced by its result."""
    return _WORKING.sub(_result, text)


def _result(match: regex.Match[str]) -> str:
    if match["result"]:
        return f" {match['result']} pts "
    total = Decimal(0)
    for term in match["sum"].split("+"):
        product = Decimal(1)
        for factor in numbers_in(term):
            product *= factor
        total += product
    return f" {total:f} pts "


def numbers_in(text: str) -> list[Decimal]:
    return [Decimal(number.replace(",", ".")) for number in ANY_NUMBER.findall(text)]


def has_count(text: str) -> bool:
    return any(len(count) < 4 for count in COUNT.findall(TIMES.sub(r" \1\2 ", text)))


def spelled_number(text: str) -> str:
    """For a cell that holds a count and nothing else."""
    return str(_NUMBERS.get(text.lower(), text))
