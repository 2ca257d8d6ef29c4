"""F10 to F13: what follows from a hold or a pin."""

from ..engine import require
from ..umpire import Barred, Term, Umpire
from . import dice, numbers, wounds
from .dice import Check
from .move import Move
from .scene import Scene
from .wounds import Hit


class Grappling(Move):
    @property
    def _other(self) -> int:
        """Whoever he is locked with, whatever the action's target."""
        if self.do == "escape":
            other = self.me.held_by
        elif self.do == "break_pin":
            other = self.me.pinned_with
        else:
            other = self.scene.captive(self.who)
        if other is None:
            raise Barred("not_now")
        return other

    def check(self) -> None:
        armed = self.scene.in_hand(self._other) is not None
        require(armed or self.do != "seize")

    def test(self) -> Check | None:
        scene, who = self.scene, self.who
        if self.do == "escape":
            bonus = numbers.MARTIAL_ESCAPE_STRENGTH if scene.knows(who, "martial_escape") else 0
            return scene.contest(who, self._other, "escape", ("athletics", "unarmed_skill"), bonus)
        if self.do == "break_pin":
            return scene.contest(who, self._other, "contest", ("weapon_skill",))
        if self.do == "seize":
            return scene.contest(who, self._other, "contest", ("unarmed_skill",))
        return None

    def make(self, umpire: Umpire) -> None:
        scene, do, who, other = self.scene, self.do, self.who, self._other
        if (test := self.test()) and not scene.passes(umpire, test):
            return umpire.say("in_vain", who)
        strength = scene.score(who, "strength")
        classes = numbers.CHOKE_DICE if do == "throttle" else strength
        hit = Hit(who, other, classes, lethal=do == "throttle", angle=None, knocks_back=False)
        umpire.say("attacks", who, other, how=Term(f"do_{do}"))
        if do == "escape":
            self.me.held_by = None
        elif do == "seize":
            disarm(scene, umpire, other)
        elif do == "hurl":
            throw(scene, umpire, hit)
        elif do in ("squeeze", "throttle"):
            wounds.land(scene, umpire, hit)
        else:
            self._shove(umpire, other)
        wounds.tire(scene, umpire, who, scene.exertion(who, strength))

    def _shove(self, umpire: Umpire, other: int) -> None:
        """F12: having broken a pin, a second win disarms."""
        scene = self.scene
        scene.draw_back(other, self.who, numbers.SHOVE_METRES)
        umpire.say("knocked_back", other, metres=numbers.SHOVE_METRES)
        presses_on = self.do == "break_pin" and scene.in_hand(other)
        if presses_on and scene.passes(umpire, scene.contest(self.who, other, "disarm", ("weapon_skill",))):
            disarm(scene, umpire, other)


def disarm(scene: Scene, umpire: Umpire, who: int) -> None:
    scene.men[who].weapon = "dropped"
    umpire.say("is_disarmed", who, hexside=dice.one_die(umpire, "scatter", who))


def throw(scene: Scene, umpire: Umpire, hit: Hit) -> None:
    """F13."""
    scene.let_go(hit.on)
    if scene.knows(hit.on, "breakfall"):
        scene.men[hit.on].mounted = False
        return umpire.say("breaks_fall", hit.on)
    scene.knock_down(hit.on)
    scene.men[hit.on].goes_after, scene.men[hit.on].thrown = hit.by, True
    umpire.say("falls", hit.on)
    wounds.land(scene, umpire, hit)
