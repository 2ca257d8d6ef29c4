"""An engine's lines in the reader's language, without what is hidden from the reader."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from string import Formatter
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from pydantic import Field

from armybuilder.rules.values import Value
from armybuilder.web.errors import Failure
from armybuilder.wording.terms import points

from ..referee.system import System
from ..referee.umpire import Barred, DiceNeeded, Line, Roll

HIDDEN = "?"
# The clock and the tables are nobody's secret.
_PUBLIC = ("round", "turn", "phase", "number", "multiplier")
_SIZES = ("men", "left", "lost")


class RollTerm(Value):
    code: str
    label: str
    value: int


class ShownRoll(Value):
    pool: str
    faces: list[int]
    kept: list[int] | None = Field(description="The faces that count, if not all do.")
    extra: list[int] = Field(description="The faces that exploding dice added.")
    terms: list[RollTerm]
    total: int
    target: int | None
    success: bool | None
    overruled: bool
    under: bool = Field(description="It must not exceed its target, and its terms have changed the target instead.")

    def dice(self) -> list[tuple[int, bool]]:
        """Each face as it was thrown, and whether it counts."""
        left, shown = list(self.faces if self.kept is None else self.kept), []
        for face in self.faces:
            shown.append((face, face in left))
            if face in left:
                left.remove(face)
        return shown


class ReportLine(Value):
    code: str
    text: str
    who: int | None = Field(description="The fighter's place.")
    roll: ShownRoll | None
    success: bool | None = Field(description="Known even when the roll is hidden.")


class GlossaryEntry(Value):
    term: str
    name: str
    meaning: str


def percent(share: float) -> str:
    """Rounding never makes a chance look certain or impossible."""
    shown = round(100 * share, 1 if min(share, 1 - share) < 0.0995 else None)
    if shown == 0 and share > 0:
        number = f"<{points(0.1)}"
    elif shown == 100 and share < 1:
        number = f">{points(99.9)}"
    else:
        number = points(shown)
    return pgettext("per cent", "{number}%").format(number=number)


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, str):
            return value
        sign = "+" if format_spec.startswith("+") and value >= 0 else ""
        return sign + points(round(value, 2))


@dataclass(frozen=True)
class Voice:
    system: System
    fighters: Sequence[str] = ()
    sides: Sequence[str] = ()
    hidden: frozenset[int] = frozenset()
    hidden_sides: frozenset[int | None] = frozenset()

    def word(self, key: str) -> str:
        text = self.system.words[key]
        return pgettext(text.context, text.english)

    def hint(self, key: str) -> str:
        return self.word(f"{key}_help") if f"{key}_help" in self.system.words else ""

    def term(self, key: str) -> str | None:
        return self.system.terms.get(key)

    def glossary(self) -> list[GlossaryEntry]:
        entries = []
        for term, meaning in self.system.glossary.items():
            entries.append(GlossaryEntry(term=term, name=pgettext(*meaning.name), meaning=pgettext(*meaning.text)))
        return entries

    def question(self, key: str) -> str:
        """What to ask before an action that cannot be undone; empty for any other."""
        return self.word(f"{key}_confirm") if f"{key}_confirm" in self.system.words else ""

    def _name(self, place: int) -> str:
        if place >= 0:
            return self.fighters[place]
        # Negative places are the people whom a mass battle makes up.
        return self.word("officer" if place == -1 else "deputy")

    def _is_secret(self, line: Line, name: str) -> bool:
        if line.who in self.hidden:
            return name not in _PUBLIC
        return line.side in self.hidden_sides and name in _SIZES

    def text(self, line: Line) -> str:
        values = {name: HIDDEN if self._is_secret(line, name) else value for name, value in line.values.items()}
        for name, key in line.terms.items():
            values[name] = self.word(key)
        if line.who is not None:
            values["who"] = self._name(line.who)
        if line.other is not None:
            values["other"] = self._name(line.other)
        if line.side is not None:
            values["side"] = self.sides[line.side]
        return _Filler().vformat(self.word(line.code), (), values)

    def _roll(self, roll: Roll) -> ShownRoll:
        terms = [RollTerm(code=code, label=self.word(code), value=value) for code, value in roll.terms]
        return ShownRoll(**{name: getattr(roll, name) for name in ShownRoll.model_fields} | {"terms": terms})

    def line(self, line: Line) -> ReportLine:
        return ReportLine(
            code=line.code,
            text=self.text(line),
            who=line.who,
            roll=self._roll(line.roll) if line.roll and line.who not in self.hidden else None,
            success=line.roll.success if line.roll else None,
        )

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns an engine's objections into the site's."""
        try:
            yield
        except Barred as barred:
            raise Failure(409, barred.line.code, self.text(barred.line)) from None
        except DiceNeeded as needed:
            what, dice = self.text(needed.what), f"{needed.count}d{needed.sides}"
            message = _("Next throw {dice} ({what}), and add the faces.").format(dice=dice, what=what)
            details = {"what": what, "count": needed.count, "sides": needed.sides, "used": needed.typed}
            raise Failure(409, "dice_needed", message, [details]) from None
