"""A duel or a skirmish, pass by pass, and the minutes after it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option, named
from ..umpire import Barred, Line, line
from . import cards, checks, offers, turns
from .aftermath import Aftermath
from .combat import Combat
from .numbers import MOST_BOXES
from .sheets import Sheet, sheet_from
from .state import DECLARATIONS, TREATMENTS, Action, Combatant, Conditions, State
from .tables import Tables
from .wounds import DEAD, DOWN, Body, wounds_on

_SIDES = ("first_side", "second_side")


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    tends_wounded = True
    adjustable = {"crosses": (0, MOST_BOXES), "strokes": (0, MOST_BOXES)}

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheet_from(characteristics)

    @classmethod
    def in_brief(cls, sheet: Sheet, tables: Tables) -> list[Line]:
        return [line("health_now", **Body(tables, sheet).track())]

    @classmethod
    def is_dead(cls, sheet: Sheet, tables: Tables) -> bool:
        return Body(tables, sheet).state == DEAD

    @classmethod
    def is_fit(cls, sheet: Sheet, tables: Tables) -> bool:
        return Body(tables, sheet).state < DOWN

    @cached_property
    def combat(self) -> Combat:
        return Combat(self.fighters, self.tables, self.state)

    @cached_property
    def afterwards(self) -> Aftermath:
        return Aftermath(self.combat, self.conditions.attended)

    def begin(self) -> State:
        state = State([Combatant(**wounds_on(fighter.sheet)) for fighter in self.fighters])
        for fighter, one in zip(self.fighters, state.fighters, strict=True):
            if self.conditions.taken_by_surprise == _SIDES[fighter.side]:
                one.situations.append("surprised")
            if self.conditions.behind_cover in (_SIDES[fighter.side], "both_sides"):
                one.situations.append("in_cover")
        combat = Combat(self.fighters, self.tables, state)
        for side in (0, 1):
            if not combat.standing(side):
                raise Barred("cannot_act", combat.sides.index(side))
        groups = combat.precedence()
        if not any(combat.opposed(group) for group in groups):
            state.precedence = [who for group in groups for who in group]
            turns.open_pass(combat)
        return state

    def ending(self) -> Ending | None:
        return self.toll().won_by(self.state.winner) if self.state.over else None

    def unfinished(self) -> bool:
        # Most who die do so of their wounds, afterwards.
        return not self.state.over or self.aftermath()

    def toll(self) -> Ending:
        return Ending(None, [who for who, body in enumerate(self.combat.bodies) if body.state == DEAD])

    def aftermath(self) -> bool:
        return self.afterwards.goes_on()

    def sheet_after(self, who: int) -> Sheet:
        return self.combat.bodies[who].written_down()

    def headline(self) -> Line:
        return self.afterwards.headline() if self.state.over else cards.headline(self.combat)

    def status(self, who: int) -> list[Line]:
        return cards.status(self.combat, who)

    def options(self) -> list[Option]:
        return self.afterwards.options() if self.state.over else offers.options(self.combat)

    def candidates(self, chosen: Mapping[str, Any]) -> Iterable[Offer[Action]]:
        return self.afterwards.candidates(chosen) if self.state.over else offers.candidates(self.combat, chosen)

    def actor(self, action: Action) -> int | None:
        return action.who if action.do in (*DECLARATIONS, "resist_pain", "resolve", "give_up", "first_aid") else None

    def awaited(self) -> list[int]:
        if self.state.over:
            return []
        _stage, who = self.combat.awaited()
        return list(named(who))

    def concerns(self, action: Action) -> set[int] | None:
        # A declaration answers those before it, and any other step can end the pass.
        if action.do in ("first_aid", "resist_pain", "set_situation", "clear_situation"):
            return named(action.who, action.patient)
        return None

    def stop(self) -> None:
        self.state.stopped = self.state.over = True

    def check(self, action: Action) -> None:
        if action.do in TREATMENTS:
            return self.afterwards.check(action)
        checks.check(self.combat, action)

    def perform(self, action: Action) -> None:
        if action.do in TREATMENTS:
            return self.afterwards.perform(self.umpire, action)
        turns.act(self.combat, self.umpire, action)

    def adjust(self, who: int, name: str, value: int) -> None:
        now, one = self.state, self.state.fighters[who]
        body, worse = self.combat.bodies[who], value > getattr(one, name)
        super().adjust(who, name, value)
        one.treated_at = None
        if not body.boxes or (worse and body.reopened_by("bleeding" if name == "crosses" else "shock")):
            one.stabilised = False
        # Once minutes have passed or the referee has ended it, no correction reopens the fight.
        if now.minute or now.stopped:
            return
        # Putting the actions in order may take dice, which a correction has none of: the pass is declared anew.
        if now.precedence and not now.ordered and not any(map(self.combat.able, now.undeclared)):
            turns.open_pass(self.combat)
        turns.move_on(self.combat, self.umpire)

    def automatic(self) -> Action:
        return Action(do="tend_everyone" if self.state.over else "plain_pass")
