"""F10 to F12, F50 and F51: every action that takes a turn and is not an attack."""

from ..engine import require
from ..umpire import Barred, Term, Umpire
from . import arms, healing, melee, numbers, wounds
from .dice import Check
from .scene import Scene
from .state import GRAPPLES, GUARDS, MOVEMENTS, Action
from .wounds import Hit, attempt


class Deed:
    def __init__(self, scene: Scene, action: Action) -> None:
        assert action.who is not None
        self.scene, self.do, self.who, self.target = scene, action.do, action.who, action.target
        self.me, self.sheet = scene.men[self.who], scene.sheets[self.who]

    @property
    def _other(self) -> int:
        """Whom it is done to or against."""
        me, other = self.me, self.target
        if self.do in GRAPPLES:
            other = {"escape": me.held_by, "break_pin": me.pinned_with}.get(self.do, self.scene.captive(self.who))
        if other is None:
            raise Barred("not_now")
        return other

    def check(self) -> None:
        scene, me, sheet, do = self.scene, self.me, self.sheet, self.do
        if do in GRAPPLES:
            other = self._other
            return require(do != "seize" or scene.in_hand(other) is not None)
        if do == "retreat":
            return require(not me.prone)
        if do in numbers.PACES:
            free = scene.pace(self.who) > 0 and scene.gap(self.who, self._other) > numbers.ARMS_LENGTH
            return require(free and (do != "sprint" or me.last_action in ("run", "sprint")))
        gun, has_horse = sheet.missile in arms.GUNS, scene.conditions.footing(scene.sides[self.who]).mounted
        can_shoot = bool(sheet.missile and me.ammunition)
        allowed = {
            "stand_up": me.prone,
            "draw": me.weapon == "sheathed",
            "pick_up": me.weapon == "dropped",
            "reload": can_shoot and me.loading > 0,
            "double_charge": can_shoot and gun and me.loading > 0 and not me.double_charged,
            "inspect_barrel": gun and not me.crack_known,
            "aim": me.aims < numbers.MOST_AIM and (can_shoot or scene.knows(self.who, "nerve_strike")),
            "mount": has_horse and not me.mounted and not me.prone,
            "dismount": me.mounted,
            "focus": scene.tables.campaign_level == "historic" and me.ki > 0 and me.focused_until < scene.state.phase,
            "wait": len(scene.state.waiting) > 1,
            "dive": any(other.missile in arms.BOMBS for other in scene.sheets),
        }
        require(allowed.get(do, True))

    def test(self) -> Check | None:
        scene, who, sheet, do = self.scene, self.who, self.sheet, self.do
        if do == "escape":
            bonus = numbers.MARTIAL_ESCAPE_STRENGTH * scene.knows(who, "martial_escape")
            return scene.contest(who, self._other, do, ("athletics", "unarmed_skill"), bonus)
        if do in ("break_pin", "seize"):
            return scene.contest(who, self._other, "contest", ("unarmed_skill" if do == "seize" else "weapon_skill",))
        if do == "focus":
            return scene.check(
                who,
                "focus_ki",
                [scene.term(who, "will"), scene.skill(who, "focus_ki")],
                numbers.COMBAT_FOCUS_DIFFICULTY,
            )
        if do == "stabilise":
            terms = [scene.term(who, "technique"), scene.skill(who, "physician")]
            return scene.check(who, "physician", terms, healing.stabilising_difficulty(scene.men[self._other].hits))
        if do == "inspect_barrel":
            skill, difficulty = min(numbers.CRACK_DIFFICULTIES.items(), key=lambda way: way[1] - getattr(sheet, way[0]))
            return scene.check(who, "barrel", [scene.term(who, "intelligence"), scene.skill(who, skill)], difficulty)
        return None

    def make(self, umpire: Umpire) -> None:
        if self.do in MOVEMENTS:
            return self._move(umpire)
        test = self.test()
        if test and not attempt(self.scene, umpire, test).success:
            return umpire.say("in_vain", self.who)
        if self.do in GRAPPLES:
            self._grapple(umpire)
        elif self.do == "stabilise":
            self.scene.men[self._other].stabilised = True
            umpire.say("is_stabilised", self._other)
        elif self.do == "inspect_barrel":
            self.me.crack_known = self.me.cracked
            umpire.say("barrel_cracked" if self.me.cracked else "barrel_sound", self.who)
        else:
            umpire.say("does", self.who, what=Term(f"do_{self.do}"))
            self._simply()

    def _move(self, umpire: Umpire) -> None:
        scene, who, other = self.scene, self.who, self._other
        if self.do == "retreat":
            scene.let_go(who)
            scene.draw_back(who, other, max(scene.pace(who, numbers.RETREAT_PACE), numbers.LEAST_RETREAT_METRES))
            for man in scene.men:
                man.inside = [n for n in man.inside if n != who]
        else:
            scene.let_go(who)
            scene.approach(who, other, scene.pace(who, numbers.PACES[self.do]))
        umpire.say("moves", who, other, what=Term(f"do_{self.do}"), metres=scene.gap(who, other))
        wounds.tire(scene, umpire, who, scene.exertion(who, 0))

    def _grapple(self, umpire: Umpire) -> None:
        scene, me, do, who, other = self.scene, self.me, self.do, self.who, self._other
        strength = scene.score(who, "strength")
        hit = Hit(
            who,
            other,
            numbers.CHOKE_DICE if do == "throttle" else strength,
            do == "throttle",
            angle=None,
            knocks_back=False,
        )
        umpire.say("attacks", who, other, how=Term(f"do_{do}"))
        if do == "escape":
            me.held_by = None
        elif do == "seize":
            melee.disarm(scene, umpire, other)
        elif do == "hurl":
            melee.throw(scene, umpire, hit)
        elif do in ("squeeze", "throttle"):
            wounds.land(scene, umpire, hit)
        else:
            scene.draw_back(other, who, numbers.SHOVE_METRES)
            umpire.say("knocked_back", other, metres=numbers.SHOVE_METRES)
            if do == "break_pin":
                self._press_on(umpire, other)
        wounds.tire(scene, umpire, who, scene.exertion(who, strength))

    def _press_on(self, umpire: Umpire, other: int) -> None:
        """F12: having broken a pin, a second win disarms."""
        again = self.scene.contest(self.who, other, "disarm", ("weapon_skill",))
        if self.scene.in_hand(other) and attempt(self.scene, umpire, again).success:
            melee.disarm(self.scene, umpire, other)

    def _simply(self) -> None:
        scene, me, do = self.scene, self.me, self.do
        if do in GUARDS:
            me.guard = do
        elif do in ("draw", "pick_up"):
            me.weapon = "ready"
        elif do in ("reload", "double_charge"):
            me.loading -= 1
            me.double_charged |= do == "double_charge"
        elif do in ("mount", "dismount"):
            me.mounted = do == "mount"
        elif do == "stand_up":
            me.prone = me.thrown = False
        elif do == "aim":
            me.aims += numbers.AIM_A_PHASE
        elif do == "wait":
            me.waits = True
        elif do == "focus":
            me.focused_until = scene.state.phase + 1
        elif do == "recover":
            # The Stun comes at the end of the phase, if he is not hurt by then.
            most = scene.vitals[self.who]
            me.endurance = min(me.endurance + most.recovery, most.endurance)
            me.guard, me.dexterity_shift = do, numbers.RECOVERING_DEXTERITY
        elif do == "give_up":
            me.yielded = True
            scene.let_go(self.who)
            scene.measure()
