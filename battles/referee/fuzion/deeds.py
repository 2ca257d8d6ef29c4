"""F10 to F12, F34, F50 and F51: what takes a turn, besides attacking, grappling and moving."""

from ..engine import require
from ..umpire import Term, Umpire
from . import arms, healing, numbers
from .dice import Check
from .move import Move
from .state import GUARDS


class Deed(Move):
    def check(self) -> None:
        scene, me, sheet, do = self.scene, self.me, self.sheet, self.do
        gun = sheet.missile in arms.GUNS
        has_horse = scene.conditions.footing(scene.sides[self.who]).mounted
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
        if do == "focus":
            terms = [scene.term(who, "will"), scene.skill(who, "focus_ki")]
            return scene.check(who, "focus_ki", terms, numbers.COMBAT_FOCUS_DIFFICULTY)
        if do == "stabilise":
            terms = [scene.term(who, "technique"), scene.skill(who, "physician")]
            return scene.check(who, "physician", terms, healing.stabilising_difficulty(scene.men[self.target].hits))
        if do == "inspect_barrel":
            difficulties = numbers.CRACK_DIFFICULTIES
            likeliest = max(difficulties, key=lambda skill: getattr(sheet, skill) - difficulties[skill])
            terms = [scene.term(who, "intelligence"), scene.skill(who, likeliest)]
            return scene.check(who, "barrel", terms, difficulties[likeliest])
        return None

    def make(self, umpire: Umpire) -> None:
        if (test := self.test()) and not self.scene.passes(umpire, test):
            umpire.say("in_vain", self.who)
        elif self.do == "stabilise":
            self.scene.men[self.target].stabilised = True
            umpire.say("is_stabilised", self.target)
        elif self.do == "inspect_barrel":
            self.me.crack_known = self.me.cracked
            umpire.say("barrel_cracked" if self.me.cracked else "barrel_sound", self.who)
        else:
            umpire.say("does", self.who, what=Term(f"do_{self.do}"))
            self._take_effect()

    def _take_effect(self) -> None:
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
            me.focused_until = scene.state.phase + numbers.FOCUS_LASTS_PHASES
        elif do == "recover":
            # The Stun comes at the end of the phase, if he is not hurt by then.
            most = scene.vitals[self.who]
            me.endurance = min(me.endurance + most.recovery, most.endurance)
            me.guard, me.dexterity_shift = do, numbers.RECOVERING_DEXTERITY
        elif do == "give_up":
            me.yielded = True
            scene.let_go(self.who)
            scene.measure()
