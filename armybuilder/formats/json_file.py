"""JSON as the product reads it, for army files and request bodies alike."""

import json
import re
from collections import Counter
from decimal import Decimal
from typing import Any

from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.reading import Fault, Unreadable, place_of, shown
from armybuilder.rules.references import read_army

TOO_BIG = Fault(code="file_too_big", limit=limits.FILE_BYTES // 1024**2)
_TOO_DEEP = Fault(code="too_deep", limit=limits.NESTING)
_SURROGATE = re.compile("[\ud800-\udfff]")
# One as an escape, as UTF-8, or anything in UTF-16.
_MAYBE_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]|\xed[\xa0-\xbf]|\x00")
_LONGEST_NUMBER = 40
_MOST_KEYS = 1000


def load_army(raw: bytes, clan: str | None = None) -> Army:
    """`clan` is for a file that names none."""
    data = load_json(raw)
    return read_army({"clan": clan, **data} if clan and isinstance(data, dict) else data)


def load_json(raw: bytes, most_bytes: int = limits.FILE_BYTES) -> Any:
    if len(raw) > most_bytes:
        raise Unreadable(TOO_BIG)
    try:
        # Given bytes, json also reads the BOM and the UTF-16 that Windows tools write.
        data = json.loads(raw, object_pairs_hook=_object, parse_float=_number, parse_constant=_not_a_number)
    except UnicodeDecodeError as error:
        raise Unreadable(Fault(code="not_utf8", found=str(raw.count(b"\n", 0, error.start) + 1))) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Unreadable(Fault(code="no_content")) from None
        rest = error.doc[error.pos : error.pos + 20].partition("\n")[0]
        code = "not_json" if error.doc[error.pos :].strip() else "cut_short"
        raise Unreadable(Fault(place=f"{error.lineno}:{error.colno}", code=code, found=shown(rest))) from None
    except ValueError:
        raise Unreadable(Fault(code="number_too_long", found="…")) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    _inspect([data], (), halves=bool(_MAYBE_SURROGATE.search(raw)))
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # json would keep the last of two equal keys, and drop the other in silence.
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise Unreadable(Fault(code="repeated_key", found=shown(key)))
    if len(data) > _MOST_KEYS:
        raise Unreadable(Fault(code="too_many", found=str(len(data)), limit=_MOST_KEYS))
    return data


def _number(text: str) -> int | Decimal:
    """Exact, and whole where it can be: JSON does not tell 20 from 20.0."""
    if len(text) > _LONGEST_NUMBER or len(text.lower().partition("e")[2].lstrip("+-0")) > 2:
        raise Unreadable(Fault(code="number_too_long", found=shown(text)))
    number = Decimal(text)
    return int(number) if number == number.to_integral_value() else number


def _not_a_number(text: str) -> None:
    raise Unreadable(Fault(code="not_number", found=text))


def _inspect(container: list[Any] | dict[str, Any], path: tuple[str | int, ...], halves: bool) -> None:
    """Refuses deep nesting, and half characters, which no database or page could hold."""
    if len(path) > limits.NESTING:
        raise Unreadable(_TOO_DEEP)
    for step, value in container.items() if isinstance(container, dict) else enumerate(container):
        if halves:
            for text in (step, value):
                if type(text) is str and _SURROGATE.search(text):
                    raise Unreadable(Fault(place=place_of((*path, step)[1:]), code="bad_character", found=shown(text)))
        if type(value) in (dict, list):
            _inspect(value, (*path, step), halves)
