"""F31 to F36: bows, thrown weapons, guns and bombs."""

import math

from ..engine import require
from ..umpire import Barred, Roll, Term, Umpire
from . import arms, dice, numbers, wounds
from .arms import BOMBS, BOWS, GUNS
from .dice import Check, Terms
from .move import Move
from .numbers import D6
from .scene import Scene
from .state import Action
from .tables import Missile
from .wounds import Hit

_RAINS = ("light_rain", "heavy_rain", "typhoon")


def _shortfall(made: Roll) -> int:
    """A fumble or the referee's word can fail a total that was high enough."""
    return 0 if made.success else max(-dice.margin(made), 1)


class Shooting(Move):
    def __init__(self, scene: Scene, action: Action) -> None:
        super().__init__(scene, action)
        self.metres = scene.gap(self.who, self.target)
        self.thrown = scene.in_hand(self.who) if self.do == "throw_weapon" else None
        self.kind = None if self.do == "throw_weapon" else self.sheet.missile
        self.missile = arms.missile_of(scene.tables, self.sheet)
        if self.thrown:
            strength, tables = scene.score(self.who, "strength"), scene.tables
            self.missile = Missile.model_construct(
                damage_class=arms.damage_class(tables, self.thrown, strength),
                listed_range=arms.throw_score(tables, strength, 0, self._flies_true) * tables.loads.metres_per_score,
                accuracy=self.thrown.accuracy,
            )

    @property
    def _flies_true(self) -> bool:
        return self.sheet.weapon in ("yari", "tanto")

    @property
    def _in_rain(self) -> bool:
        return self.kind in GUNS and self.scene.conditions.weather in _RAINS

    def refusal(self) -> str | None:
        me, kind = self.me, self.kind
        if not self.thrown and not (kind and me.ammunition):
            return "nothing_to_shoot"
        if kind and me.loading and self.do != "load_and_shoot":
            return "not_loaded"
        if kind in BOWS and self.scene.score(self.who, "strength") < self.missile.damage_class:
            return "bow_too_strong"
        (_skill, level), *_modifiers = self._skill()
        if me.mounted and not level:
            return "not_from_the_saddle"
        if self.metres > self.missile.listed_range and (self.thrown or (kind in GUNS and not me.double_charged)):
            return "out_of_range"
        return None

    def check(self) -> None:
        if code := self.refusal():
            raise Barred(code, self.who)
        allowed = {"load_and_shoot": self.kind in BOWS and self.me.loading > 0, "air_burst": self.kind == "bakudan"}
        require(allowed.get(self.do, True))

    def _skill(self) -> Terms:
        if self.kind in BOWS:
            return [self.scene.fighting_skill(self.who, "archery")]
        if self.kind in GUNS:
            return [self.scene.fighting_skill(self.who, "firearms")]
        if self.sheet.athletics + numbers.THROW_BY_ATHLETICS > self.sheet.throwing:
            return [self.scene.fighting_skill(self.who, "athletics"), ("manoeuvre", numbers.THROW_BY_ATHLETICS)]
        return [self.scene.fighting_skill(self.who, "throwing")]

    def _range(self) -> tuple[str, int]:
        bands_lost = numbers.BAKUDAN_BANDS_LOST if self.kind == "bakudan" else 0
        return "range", arms.range_modifier(self.scene.tables, self.missile.listed_range, self.metres, bands_lost)

    def test(self) -> Check:
        scene, who = self.scene, self.who
        terms = [("reflexes", scene.score(who, "reflexes")), *self._skill(), self._range()]
        terms += [("accuracy", self.missile.accuracy), ("aim", self.me.aims)]
        if self.kind in BOMBS:
            return scene.check(who, "attack", [*terms, ("unseen_enemy", -self.me.blindness)], numbers.BOMB_DIFFICULTY)
        awkward = numbers.LOAD_AND_SHOOT if self.do == "load_and_shoot" else 0
        if self.thrown and not self._flies_true:
            awkward = numbers.THROW_UNAERODYNAMIC
        terms += [("manoeuvre", awkward), *scene.aiming_terms(who, self.target, self.action.location)]
        return scene.check(who, "attack", terms, scene.defence(self.target, who, melee=False))

    def _fuse_terms(self) -> Terms:
        return [self.scene.term(self.who, "technique"), *self._skill(), self._range()]

    def chance(self) -> float:
        """Counts the rain, but not a crack, which is a secret."""
        if self.do == "air_burst":
            bonus = dice.total(self._fuse_terms())
            own, referees = dice.ways(numbers.FUSE_DICE, D6), dice.ways(numbers.FUSE_REFEREES_DICE, D6)
            timed = sum(own[mine] * referees[his] for mine in own for his in referees if mine + bonus >= his)
            chance = timed / (own.total() * referees.total())
        else:
            chance = self.test().chance()
        quenched = numbers.QUENCHED_IN_SIX if self._in_rain else 0
        return chance * (D6 - quenched) / D6

    def make(self, umpire: Umpire) -> None:
        scene, me, who, kind = self.scene, self.me, self.who, self.kind
        umpire.say("attacks", who, self.target, how=Term(f"do_{self.do}"))
        if self._in_rain and dice.one_die(umpire, "match", who) <= numbers.QUENCHED_IN_SIX:
            return umpire.say("quenched", who)
        test = self.test()
        count = 1 if self.thrown else min(self.missile.shots_a_phase, me.ammunition)
        self._loose(count)
        if kind in GUNS and self._bursts(umpire):
            return
        if kind in BOMBS:
            self._bomb(umpire, kind, test)
        elif (made := scene.attempt(umpire, test)).success:
            self._volley(umpire, min(1 + max(dice.margin(made), 0) // numbers.MARGIN_A_MISSILE, count))
        else:
            umpire.say("misses", who)
        wounds.tire(scene, umpire, who, scene.exertion(who, self.missile.damage_class if kind in BOWS else 0))

    def _loose(self, count: int) -> None:
        me, kind = self.me, self.kind
        me.next_attack, self.scene.men[self.target].surprised = 0, False
        if not kind:
            me.weapon = "lost"
            return
        me.ammunition -= count
        if kind in GUNS:
            me.loading = numbers.GUN_RELOADING_PHASES
        elif kind in BOWS:
            me.loading = numbers.BOW_RELOADING_PHASES
            me.dexterity_shift = getattr(self.scene.tables, kind).dexterity_modifier
        if me.loading and me.weapon == "ready":
            me.weapon = "sheathed"

    def _bursts(self, umpire: Umpire) -> bool:
        """F34. The die that cracks a barrel is left out of the report."""
        scene, me, who = self.scene, self.me, self.who
        if me.cracked and umpire.dice(1, D6, "barrel", who)[0] <= scene.tables.sundries.burst_in_six:
            me.ammunition = 0
            umpire.say("barrel_bursts", who)
            wounds.land(scene, umpire, Hit(who, who, self.missile.damage_class, True, angle=None, knocks_back=False))
            return True
        if me.double_charged:
            me.cracked |= umpire.dice(1, D6, "barrel", who)[0] <= numbers.CRACKED_IN_SIX
            me.double_charged = False
        return False

    def _volley(self, umpire: Umpire, landed: int) -> None:
        if self.missile.shots_a_phase > 1:
            umpire.say("missiles_land", self.who, count=landed)
        lethal = not self.thrown or self.thrown.lethal
        for _ in range(landed):
            if not self.scene.men[self.target].dead:
                edged = lethal and self.kind not in GUNS
                hit = Hit(self.who, self.target, self.missile.damage_class, lethal, edged, self.action.location)
                wounds.land(self.scene, umpire, hit)

    def _metres_astray(self, umpire: Umpire, test: Check) -> int:
        if self.do != "air_burst":
            made = self.scene.attempt(umpire, test)
            astray = numbers.SCATTER_METRES_A_POINT * _shortfall(made)
            return min(astray, int(self.metres * numbers.MOST_SCATTER_SHARE))
        made = umpire.plain(numbers.FUSE_DICE, D6, "fuse", self.who)
        made.terms = [term for term in self._fuse_terms() + umpire.modifier() if term[1]]
        made.total += dice.total(made.terms)
        made.target = dice.six_sided(umpire, numbers.FUSE_REFEREES_DICE, "referee")
        umpire.judge(made, made.total >= made.target)
        dice.report(umpire, made, "fuse", self.who)
        return numbers.AIR_BURST_METRES_A_POINT * _shortfall(made)

    def _bomb(self, umpire: Umpire, bomb: str, test: Check) -> None:
        """F35: it spares neither friend nor thrower."""
        scene, classes = self.scene, self.missile.damage_class
        along, aside = float(scene.men[self.target].position), 0.0
        if astray := self._metres_astray(umpire, test):
            hexside = dice.one_die(umpire, "scatter", self.who)
            umpire.say("scatters", metres=astray, hexside=hexside)
            angle = math.radians(numbers.DEGREES_A_HEXSIDE * (hexside - scene.tables.sundries.long_scatter_face))
            along += astray * math.cos(angle) * (1 if along >= self.me.position else -1)
            aside = astray * math.sin(angle)
        damage, shock = wounds.roll_damage(scene, umpire, Hit(self.who, self.target, classes, True))
        radius = arms.blast_radius(bomb, classes)
        for who in scene.everyone:
            metres = round(math.hypot(scene.men[who].position - along, aside))
            left = arms.blast_damage(damage, metres)
            if metres <= radius and left and not scene.men[who].dead and not self._dives(umpire, who, radius - metres):
                hit = Hit(self.who, who, classes, lethal=True, angle=None, knocks_back=who != self.who)
                wounds.land(scene, umpire, hit, (left, arms.blast_damage(shock, metres)))

    def _dives(self, umpire: Umpire, who: int, metres: int) -> bool:
        """F11."""
        scene = self.scene
        if scene.men[who].guard != "dive" or not scene.able(who):
            return False
        terms = [("dexterity", scene.dexterity(who)), scene.skill(who, "athletics", "unarmed_skill")]
        scene.men[who].guard = ""
        scene.knock_down(who)
        return scene.passes(umpire, scene.check(who, "dive", terms, numbers.DIVE_DIFFICULTY + metres))
