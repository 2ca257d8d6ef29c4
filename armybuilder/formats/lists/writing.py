"""An army as rows. Every export but JSON and PDF is made from these, so all list the same choices and totals."""

from decimal import Decimal

from armybuilder.rules.army import Army, Character, Rolled
from armybuilder.rules.report import Report
from armybuilder.rules.values import BUDGETS
from armybuilder.wording.receipts import line_text
from armybuilder.wording.sheet import remarks_on, verdict_of
from armybuilder.wording.terms import points, signed

from . import words
from .vocabulary import Vocabulary
from .words import written

Cells = dict[str, str | int | Decimal]
# The columns that hold a player's own text.
OWN_TEXT = ("name", "title", "notes", "id")


class Listing:
    """Each entry has its `part` as a key, and leaves out what is empty."""

    def __init__(self, army: Army, report: Report) -> None:
        self.army, self.report = army, report
        self._spell = Vocabulary(army.rules).spelling
        self.clan = self._spell("clan", army.clan)
        yes = written(words.OTHERS, "yes")
        self.units: list[Cells] = [
            {
                **unit.model_dump(include={"part", "number", "name", "title", "notes"}),
                "type": self._spell("troop", unit.troop),
                "count": unit.figures,
                "upgrades": self._list("upgrade", unit.upgrades),
                "steadfast": yes if unit.steadfast else "",
                "profile": priced.profile,
                "points": priced.cost,
            }
            for unit, priced in zip(army.units, report.units, strict=True)
        ]
        self.characters: list[Cells] = [
            {**self._character(one), "onna_bugeisha": yes if one.onna_bugeisha else "", "points": priced.cost}
            for one, priced in zip(army.characters, report.characters, strict=True)
        ]
        self.works: list[Cells] = [
            {"part": budget, "type": self._spell("work", line.key), "count": line.count, "points": line.points}
            for budget in BUDGETS
            for line in getattr(report.receipt, budget).spent
            if line.code == "works"
        ]

    def _list(self, kind: str, keys: tuple[str, ...]) -> str:
        return ", ".join(self._spell(kind, key) for key in keys)

    def _character(self, one: Character) -> Cells:
        raises = (f"{self._spell('characteristic', key)} +{count}" for key, count in one.raises.items())
        return {
            **one.model_dump(include={"part", "id", "name", "notes"}),
            "type": written(words.OTHERS, "character"),
            "count": 1,
            "office": self._spell("office", one.office) if one.office else "",
            "leads": f"#{one.leads}" if one.leads else "",
            "raises": ", ".join(raises),
            "traits": self._list("trait", one.traits),
            "skills": self._list("skill", one.skills),
            **(self._roll(one.rolled) if one.rolled else {}),
        }

    def _roll(self, rolled: Rolled) -> Cells:
        values = (
            f"{self._spell('characteristic', key)} {value}"
            + (f" ({signed(rolled.modifiers[key])})" if rolled.modifiers else "")
            for key, value in rolled.characteristics.items()
        )
        favours = []
        if again := rolled.reroll:
            favours.append(f"{self._spell('characteristic', again.characteristic)} {again.was} → {again.rolled}")
        if swap := rolled.swap:
            favours.append(f"{self._spell('trait', swap.was)} → {self._spell('trait', swap.chosen)}")
        return {
            "roll": ", ".join(values),
            "rolled_traits": self._list("trait", rolled.traits),
            "favour": "; ".join(favours),
        }

    def total(self, budget: str) -> str:
        total = self.report.core if budget == "core" else self.report.reinforcement
        return f"{points(total.spent)} / {points(total.limit)}"

    def settings(self) -> list[tuple[str, str]]:
        """What prices depend on, in a form that reads back."""
        rulings = (f"{key}={str(value).lower()}" for key, value in self.army.rulings.departures().items())
        # A list has no word for a reward, and must not read back as overspent.
        raised = self.army.adjustments.reinforcement + sum(reward.points for reward in self.army.rewards)
        adjustments = self.army.adjustments.but(reinforcement=raised)
        sums = (f"{written(words.PARTS, budget)}={signed(by)}" for budget, by in adjustments if by)
        return [
            (key, text) for key, text in (("rulings", "; ".join(rulings)), ("adjustments", "; ".join(sums))) if text
        ]

    def remarks(self) -> list[str]:
        """For the reader only."""
        report = self.report
        lock = [line for line in report.receipt.core.spent if line.subject == "army"]
        return [
            verdict_of(report),
            *(
                f"{problem.message} ({problem.rule})"
                for problem in report.problems
                if problem.severity == "error" or problem.waiver
            ),
            *remarks_on(self.army, report),
            *(f"{line_text(line, self.army.rules)}: {points(line.points)}" for line in lock),
        ]
