"""M12: a duel with an officer, which is a roll-and-keep fight within the battle."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..engine import Fighter, Offer, Option, require
from ..roll_and_keep import state as fight
from ..roll_and_keep.fight import Fight
from ..umpire import Barred, Line, Umpire
from .fates import Fate
from .field import Field
from .numbers import OFFICER
from .sheets import officer_sheet
from .state import Action, Duel

_NO_CONDITIONS = fight.Conditions()
_CHOICES = ("stance", "raises", "void_spent", "moves")


def _places(field: Field, who: int) -> dict[int, int]:
    """In the fight he is 0, and his opponent 1."""
    foe = field.state.fighters[who].foe
    return {0: who, 1: OFFICER if foe is None else foe}


def _fight(field: Field, umpire: Umpire, who: int, state: fight.State | None = None) -> Fight:
    me = field.state.fighters[who]
    foe = officer_sheet(me.foe_rating or field.tables.officer_rating) if me.foe is None else field.sheets[me.foe]
    return Fight((Fighter(0, field.sheets[who]), Fighter(1, foe)), field.tables, _NO_CONDITIONS, umpire, state)


def begin_duel(field: Field, umpire: Umpire, who: int) -> Duel:
    me = field.state.fighters[who]
    # The opponent whom the referee picked may have fallen since.
    if me.foe is not None and not field.able(me.foe):
        me.foe = None
    places, state = _places(field, who), _fight(field, umpire, who).state
    for n, place in places.items():
        if place != OFFICER:
            one = field.state.fighters[place]
            state.fighters[n].wounds, state.fighters[n].void, one.blow = one.wounds, one.void, 0
    field.state.duel = Duel(who, state)
    umpire.say("duel_begins", who, places[1])
    return field.state.duel


class OfficerDuel:
    """The duel that is under way, in the battle's own places and actions."""

    def __init__(self, field: Field, umpire: Umpire, duel: Duel) -> None:
        self.field, self.umpire, self.who = field, umpire, duel.who
        self.places, self.fight = _places(field, duel.who), _fight(field, umpire, duel.who, duel.fight)

    def _shown(self, said: Line) -> Line:
        who, other = (None if place is None else self.places[place] for place in (said.who, said.other))
        return replace(said, who=who, other=other)

    def _number(self, place: int | None) -> int | None:
        return next((n for n, at in self.places.items() if at == (OFFICER if place is None else place)), None)

    def _move(self, action: Action) -> fight.Action:
        who = self._number(action.who)
        require(action.move is not None and (who is not None or action.move == "initiative"))
        choices = {name: getattr(action, name) for name in _CHOICES}
        return fight.Action.model_validate({"do": action.move, "who": who, "target": 1 - (who or 0), **choices})

    def headline(self) -> Line:
        return self._shown(self.fight.headline())

    def status(self, place: int) -> list[Line]:
        """Empty for anyone who is not in it."""
        who = self._number(place)
        return [] if who is None else [self._shown(said) for said in self.fight.status(who)]

    def options(self) -> list[Option]:
        return [option for option in self.fight.options() if option.name in _CHOICES]

    def awaited(self) -> list[int]:
        return [self.places[who] for who in self.fight.awaited() if self.places[who] != OFFICER]

    def offers(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        for offer in self.fight.offers({name: chosen[name] for name in _CHOICES if name in chosen}):
            move = offer.action
            who = OFFICER if move.who is None else self.places[move.who]
            choices = {name: getattr(move, name) for name in _CHOICES}
            action = Action(do="duel_move", who=None if who == OFFICER else who, move=move.do, **choices)
            yield Offer(action, self._shown(offer.label), offer.chance, offer.rare)

    def is_players(self, action: Action) -> bool:
        return (
            self._number(action.who) is not None
            and bool(action.move)
            and self.fight.actor(self._move(action)) is not None
        )

    def check(self, action: Action) -> None:
        move = self._move(action)
        try:
            self.fight.check(move)
        except Barred as barred:
            barred.line = self._shown(barred.line)
            raise

    def perform(self, action: Action) -> None:
        with self.umpire.renumbered(self.places):
            self.fight.perform(self._move(action))
        self._carry_over()

    def play_out(self) -> None:
        with self.umpire.renumbered(self.places):
            self.fight.play_out()
        self._carry_over()

    def stop(self) -> None:
        with self.umpire.renumbered(self.places):
            self.fight.stop()
        self._carry_over()

    def adjust(self, place: int, name: str, value: int) -> None:
        if (who := self._number(place)) is not None and name in self.fight.adjustable:
            self.fight.adjust(who, name, value)
            self._carry_over()

    def _carry_over(self) -> None:
        for n, place in self.places.items():
            if place != OFFICER:
                one, duellist = self.field.state.fighters[place], self.fight.state.fighters[n]
                one.wounds, one.void = duellist.wounds, duellist.void
        if ending := self.fight.ending():
            self.field.state.duel = None
            Fate(self.field, self.umpire, self.who).conclude(ending.winner == 0)
