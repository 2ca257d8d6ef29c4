"""Edits that add many things at once, and so take one step to undo."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from ..draft import Draft
from ..freedoms import hiring_parts
from ..history import past_of
from ..profiles import may_be_steadfast
from ..refusals import Refused
from ..report import Report
from ..review import review
from ..starters import is_bare, starters_of
from ..values import BUDGETS, Budget, Flag, Key, Points
from .base import Edit, Player, require_known
from .characters import Hire, replace_character
from .units import AddUnit, AddWorks, ResizeUnit, UpgradeUnit, replace_unit

Purchase = AddUnit | ResizeUnit | UpgradeUnit | AddWorks


def _adds_an_error(before: Report, after: Report) -> bool:
    """Or makes one larger."""
    sizes = {(error.code, error.subject): error.size for error in before.errors}
    return any(error.size > sizes.get((error.code, error.subject), -1) for error in after.errors)


class Fill(Edit):
    """A proposal of `fill/`. It is refused if the budget has changed since, or if it would add an error."""

    op: Literal["fill"] = "fill"
    budget: Budget
    left: Points = Field(description="What the budget has left before it.")
    purchases: tuple[Annotated[Purchase, Field(discriminator="op")], ...] = Field(
        max_length=2 * limits.UNITS, fail_fast=True
    )

    def apply(self, draft: Draft, player: Player) -> Draft:
        before = review(draft)
        for purchase in self.purchases:
            draft = purchase.apply(draft, player)
        if before.total(self.budget).left != self.left or _adds_an_error(before, review(draft)):
            raise Refused("proposal_stale")
        return draft


class UseStarter(Edit):
    """Adds a starter army's units, field works and officers to an army that has only its Base."""

    op: Literal["use_starter"] = "use_starter"
    starter: Key
    roll: Flag = Field(True, description="Roll its officers. In a campaign send false, and roll each afterwards.")

    def apply(self, draft: Draft, player: Player) -> Draft:
        starters = starters_of(draft)
        require_known("starter", self.starter, starters)
        if not is_bare(draft):
            raise Refused("starter_too_late")
        starter, before = starters[self.starter], review(draft)
        for unit in starter.units:
            draft = AddUnit(**dict(unit)).apply(draft, player)
        for budget in BUDGETS:
            for work, pieces in starter.works.of(budget).items():
                draft = AddWorks(part=budget, work=work, by=pieces).apply(draft, player)
        had = draft.characters
        for officer in starter.officers:
            # The clan's free character may have been rolled already.
            if officer.part in hiring_parts(draft, past_of(draft)):
                draft = Hire(part=officer.part).apply(draft, player)
                draft = replace_character(draft, draft.characters[-1].but(office=officer.office))
        draft = _with_steadfast_marks(draft)
        if _adds_an_error(before, review(draft)):
            raise Refused("starter_illegal")
        if self.roll:
            return draft
        placeholders = [character.but(rolled=None) for character in draft.characters[len(had) :]]
        return draft.but(characters=(*had, *placeholders))


def _with_steadfast_marks(draft: Draft) -> Draft:
    """A20: the marks that are still free go to the best units."""
    qualifying = [unit for unit in draft.units if may_be_steadfast(draft, unit)]
    qualifying.sort(key=lambda unit: (unit.steadfast, len(unit.upgrades), unit.figures), reverse=True)
    for unit in qualifying[: draft.clan_rules.steadfast_units]:
        draft = replace_unit(draft, unit.but(steadfast=True))
    return draft
