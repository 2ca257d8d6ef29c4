"""F4, F10 and F12: closing with an enemy, and backing away."""

from ..engine import require
from ..umpire import Term, Umpire
from . import numbers, wounds
from .move import Move


class Moving(Move):
    def check(self) -> None:
        if self.do == "retreat":
            return require(not self.me.prone)
        require(self.scene.pace(self.who) > 0 and self.scene.gap(self.who, self.target) > numbers.ARMS_LENGTH)
        require(self.do != "sprint" or self.me.last_action in ("run", "sprint"))

    def make(self, umpire: Umpire) -> None:
        scene, who, target = self.scene, self.who, self.target
        scene.let_go(who)
        if self.do == "retreat":
            scene.draw_back(who, target, max(scene.pace(who, numbers.RETREAT_PACE), numbers.LEAST_RETREAT_METRES))
            for man in scene.men:
                man.inside = [n for n in man.inside if n != who]
        else:
            scene.approach(who, target, scene.pace(who, numbers.PACES[self.do]))
        umpire.say("moves", who, target, what=Term(f"do_{self.do}"), metres=scene.gap(who, target))
        wounds.tire(scene, umpire, who, scene.exertion(who, 0))
