"""P19, P20, P22 and P23: the minutes after a fight."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine import Offer, Option, fighters_option, require
from ..umpire import Barred, Line, Umpire, line
from . import rolls
from .combat import Combat
from .numbers import LEVELS_HEALED_BY_FIRST_AID, PASSES_A_MINUTE
from .rolls import Modifiers, Test
from .state import Action
from .wounds import DOWN


class Aftermath:
    """A healer is a fighter's place, or None for the attendant."""

    def __init__(self, combat: Combat, attended: bool) -> None:
        self.bodies = combat.bodies
        self.sides = combat.sides
        self.state = combat.state
        self.tables = combat.tables
        self.attended = attended

    @property
    def _clock(self) -> int:
        return self.state.minute * PASSES_A_MINUTE

    def _healers(self) -> list[int | None]:
        """None stands for the attendant."""
        healers: list[int | None] = [body.who for body in self.bodies if body.state < DOWN]
        if self.attended:
            healers.append(None)
        return healers

    def _free(self, healer: int | None) -> bool:
        now = self.state
        return self._clock >= (now.attendant_busy_until if healer is None else now.fighters[healer].busy_until)

    def _test(self, healer: int | None, modifiers: Modifiers = ()) -> Test:
        skill = self.tables.care.attendant_first_aid if healer is None else self.bodies[healer].sheet.first_aid
        return rolls.against(self.tables.odds, skill, modifiers)

    def _needs_care(self, who: int) -> bool:
        return self.bodies[who].in_danger or self.bodies[who].responds_to_first_aid

    def _patients(self) -> list[int]:
        """Those who can be treated this minute, the most urgent first. Nobody can before P20's first test."""
        ready = [
            who
            for who, one in enumerate(self.state.fighters)
            if self.state.minute
            and self._needs_care(who)
            and one.treated_at is None
            and self._clock >= one.next_attempt
        ]
        return sorted(ready, key=lambda who: (not self.bodies[who].in_danger, -self.bodies[who].boxes))

    def goes_on(self) -> bool:
        if not self.state.over:
            return False
        helped = bool(self._healers())
        return any(
            body.in_danger or one.treated_at is not None or (helped and body.responds_to_first_aid)
            for body, one in zip(self.bodies, self.state.fighters, strict=True)
        )

    def headline(self) -> Line:
        if not self.goes_on():
            return line("over")
        return line("minute_now", minute=self.state.minute) if self.state.minute else line("wounded_wait")

    def options(self) -> list[Option]:
        patients = self._patients()
        return [fighters_option("patient", patients)] if len(patients) > 1 else []

    def candidates(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        patients = self._patients()
        if patients and (patient := chosen.get("patient", patients[0])) in patients:
            for healer in self._healers():
                label = line("do_attendant_aid" if healer is None else "do_first_aid", healer, patient)
                enemy = healer is not None and self.sides[healer] != self.sides[patient]
                action = Action(do="first_aid", who=healer, patient=patient)
                yield Offer(action, label, self._test(healer).chance, enemy and self.attended)
        yield Offer(Action(do="let_time_pass"), line("do_let_time_pass"))
        yield Offer(Action(do="tend_everyone"), line("do_tend_everyone"))

    def check(self, action: Action) -> None:
        require(self.goes_on())
        if action.do == "first_aid":
            require(action.patient in self._patients() and action.who in self._healers())
            if not self._free(action.who):
                raise Barred("healer_busy")

    def perform(self, umpire: Umpire, action: Action) -> None:
        if action.do == "tend_everyone":
            while self.goes_on():
                self.perform(umpire, self._next())
        elif action.do == "first_aid" and action.patient is not None:
            self._treat(umpire, action.who, action.patient)
        else:
            self._pass_a_minute(umpire)
            # While everyone only waits for a dressing to work, each minute would be one more empty step.
            while self.goes_on() and not any(b.in_danger for b in self.bodies) and self._next().do != "first_aid":
                self._pass_a_minute(umpire)

    def _next(self) -> Action:
        """The best free healer goes to the worst case. An enemy helps only if nobody else can."""
        everyone = self._healers()
        for patient in self._patients():
            own = [n for n in everyone if n is None or self.sides[n] == self.sides[patient]]
            if free := [healer for healer in own or everyone if self._free(healer)]:
                return Action(do="first_aid", who=max(free, key=lambda n: self._test(n).target), patient=patient)
        return Action(do="let_time_pass")

    def _treat(self, umpire: Umpire, healer: int | None, patient: int) -> None:
        body = self.bodies[patient]
        one = self.state.fighters[patient]
        test = self._test(healer, umpire.modifier())
        umpire.say("attendant_treats" if healer is None else "treats", healer, patient)
        if body.in_danger:
            passes = body.staunch(umpire, test, healer)
        else:
            minutes = body.dress(umpire, test, healer)
            passes = minutes * PASSES_A_MINUTE if minutes else None
        one.treated_at = self._clock + passes if passes else None
        one.next_attempt = self._clock + max(passes or 0, PASSES_A_MINUTE)
        if healer is None:
            self.state.attendant_busy_until = one.next_attempt
        else:
            self.state.fighters[healer].busy_until = one.next_attempt
        # Nothing can happen to the patient before the next minute, and an encounter closed now should show him stable.
        if body.in_danger and passes and passes <= PASSES_A_MINUTE:
            one.treated_at = None
            body.stabilise(umpire)

    def _pass_a_minute(self, umpire: Umpire) -> None:
        self.state.minute += 1
        umpire.say("minute_now", minute=self.state.minute)
        for body, one in zip(self.bodies, self.state.fighters, strict=True):
            if one.treated_at is not None and one.treated_at <= self._clock:
                one.treated_at = None
                if body.in_danger:
                    body.stabilise(umpire)
                elif body.responds_to_first_aid:
                    body.heal(umpire, LEVELS_HEALED_BY_FIRST_AID)
            body.endure(umpire, self.state.minute)
