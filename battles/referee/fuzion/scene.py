"""The fighters as the rules see them at this moment: their scores, defences and distances."""

from collections.abc import Sequence

from ..engine import Fighter
from ..umpire import Roll, Umpire
from . import arms, numbers, travel
from .dice import Check, Terms
from .sheets import Sheet
from .state import Conditions, State
from .tables import Tables, Weapon


class Scene:
    def __init__(
        self, fighters: Sequence[Fighter[Sheet]], tables: Tables, conditions: Conditions, state: State
    ) -> None:
        self.tables, self.conditions, self.state, self.men = tables, conditions, state, state.fighters
        self.sheets = [fighter.sheet for fighter in fighters]
        self.sides = [fighter.side for fighter in fighters]
        self.vitals = [tables.vitals(sheet) for sheet in self.sheets]
        self.everyone = range(len(fighters))
        self._helpless = [sheet.paralysed or sheet.sleep_minutes > 0 for sheet in self.sheets]

    def able(self, who: int) -> bool:
        me = self.men[who]
        return me.stun > 0 and not (me.dead or me.yielded or self._helpless[who])

    def bleeding(self, who: int) -> bool:
        me = self.men[who]
        return me.hits <= 0 and not me.dead and not me.stabilised

    def stunned(self, who: int) -> bool:
        return self.men[who].stunned_until >= self.state.phase

    def foes(self, who: int) -> list[int]:
        """The nearest first. Among equals each starts at a different man, so that a skirmish pairs off."""
        foes = [n for n in self.everyone if self.sides[n] != self.sides[who] and self.able(n)]
        if len(foes) < 2:
            return foes
        start = self.sides[:who].count(self.sides[who]) % len(foes)
        return sorted(foes[start:] + foes[:start], key=lambda foe: self.gap(who, foe))

    def captive(self, who: int) -> int | None:
        return next((n for n in self.everyone if self.men[n].held_by == who), None)

    def impairment(self, who: int) -> int:
        """F23, F25 and F28."""
        me, most = self.men[who], self.vitals[who].hits
        if me.hits <= 0 and self.tables.dying_penalty and "ki_fight_on" not in me.boosts:
            wounds = numbers.DYING_PENALTY
        else:
            wounds = next((penalty for share, penalty in numbers.WOUND_PENALTIES if me.hits <= most * share), 0)
        if self.stunned(who):
            return wounds + numbers.STUNNED_PENALTY
        return wounds

    def score(self, who: int, name: str) -> int:
        me = self.men[who]
        extra = numbers.KI_CHARACTERISTIC * me.boosts.get(f"ki_{name}", 0) + (me.pushed if name == "strength" else 0)
        return max(self.sheets[who].current(name) - self.impairment(who), numbers.LEAST_CHARACTERISTIC) + extra

    def term(self, who: int, name: str) -> tuple[str, int]:
        sprinting = name == "reflexes" and self.men[who].last_action == "sprint"
        return name, numbers.SPRINTING_REFLEXES if sprinting else self.score(who, name)

    def skill(self, who: int, *names: str) -> tuple[str, int]:
        """The best of them."""
        sheet = self.sheets[who]
        best = names[0] if len(names) == 1 else max(names, key=lambda name: getattr(sheet, name))
        return best, getattr(sheet, best)

    def fighting_skill(self, who: int, name: str) -> tuple[str, int]:
        """F39."""
        own, riding = self.skill(who, name), self.sheets[who].riding
        return ("riding", riding) if self.men[who].mounted and riding < own[1] else own

    def combat_skill(self, who: int) -> tuple[str, int]:
        return self.fighting_skill(who, "weapon_skill" if self.in_hand(who) else "unarmed_skill")

    def weapon(self, who: int) -> Weapon | None:
        key = self.sheets[who].weapon
        return getattr(self.tables, key) if key else None

    def in_hand(self, who: int) -> Weapon | None:
        return self.weapon(who) if self.men[who].weapon == "ready" else None

    def knows(self, who: int, manoeuvre: str) -> bool:
        return self.tables.knows(self.sheets[who], manoeuvre)

    def dexterity(self, who: int, attacker: int | None = None) -> int:
        me, dexterity = self.men[who], self.score(who, "dexterity")
        if me.last_action == "sprint":
            dexterity = int(dexterity * numbers.SPRINTING_DEXTERITY_SHARE)
        partner = self.captive(who) if me.held_by is None else me.held_by
        if partner not in (None, attacker):
            dexterity += numbers.GRABBED_DEXTERITY
        return max(dexterity + me.dexterity_shift, 0)

    def defence(self, who: int, attacker: int | None = None, melee: bool = True) -> int:
        """F15."""
        me, guard = self.men[who], 0
        if me.guard == "dodge":
            martial = melee and self.knows(who, "martial_dodge")
            guard = numbers.MARTIAL_DODGE_DEFENCE if martial else numbers.DODGE_DEFENCE
        elif me.guard == "block" and self.knows(who, "martial_block"):
            guard = numbers.MARTIAL_BLOCK_DEFENCE
        elif me.guard == "roll_with_blow":
            guard = numbers.ROLL_WITH_BLOW_DEFENCE
        return self.dexterity(who, attacker) + self.sheets[who].evade + numbers.OPPONENTS_ROLL + guard - me.blindness

    def aiming_terms(self, who: int, target: int, location: str | None) -> Terms:
        """What blows and shots have in common: F11's Sweep, F17, F18 and F62."""
        me, foe = self.men[who], self.men[target]
        spot = self.tables.spot_named(location) if location else None
        return [
            ("cover", -foe.cover),
            ("unseen_enemy", -me.blindness),
            ("surprise", numbers.SURPRISE_ATTACK if foe.surprised else 0),
            ("sweep", me.next_attack),
            ("called_shot", spot.called_shot if spot else 0),
        ]

    def check(self, who: int, what: str, terms: Terms, difficulty: int, against_a_roll: bool = False) -> Check:
        """With whatever ki and karma are waiting for his next roll."""
        me = self.men[who]
        terms = [*terms, ("ki", numbers.KI_ROLL * me.boosts.get("ki_roll", 0))]
        return Check(self.tables, what, terms, difficulty, who, me.fate, against_a_roll)

    def attempt(self, umpire: Umpire, check: Check) -> Roll:
        """Makes a fighter's test, which uses up the ki and karma that were waiting for it."""
        assert check.who is not None
        me = self.men[check.who]
        me.fate, me.cursed = 0, False
        me.boosts.pop("ki_roll", None)
        return check.make(umpire)

    def passes(self, umpire: Umpire, check: Check) -> bool:
        return bool(self.attempt(umpire, check).success)

    def contest(self, who: int, other: int, what: str, skills: tuple[str, ...], bonus: int = 0) -> Check:
        """Opposed STR and skill."""
        terms = [self.term(who, "strength"), self.skill(who, *skills), ("style", bonus)]
        against = self.score(other, "strength") + self.skill(other, *skills)[1] + numbers.OPPONENTS_ROLL
        return self.check(who, what, terms, against)

    def gap(self, who: int, other: int) -> int:
        return abs(self.men[who].position - self.men[other].position)

    def pace(self, who: int, times: float = numbers.PACES["walk"]) -> int:
        """F4 and F5, in whole metres. Bad going never quite stops a man."""
        me, conditions = self.men[who], self.conditions
        if me.prone or me.held_by is not None or me.pinned_with is not None:
            return 0
        move = conditions.horse_move if me.mounted else self.score(who, "move")
        metres = move * times * travel.factor(conditions.ground, conditions.weather)
        # round() would send a half to the even side.
        return max(int(metres + 1 / 2), numbers.LEAST_PACE_METRES)

    def approach(self, who: int, other: int, metres: int) -> None:
        self.draw_back(who, other, -max(min(metres, self.gap(who, other) - numbers.ARMS_LENGTH), 0))

    def draw_back(self, who: int, other: int, metres: int) -> None:
        """Negative metres bring him closer."""
        if not metres:
            return
        me, there = self.men[who], self.men[other].position
        # From the same spot, each backs towards the end that his side began at.
        upwards = self.sides[who] == 1 if me.position == there else me.position > there
        me.position += metres if upwards else -metres
        me.cover = 0
        if metres > 0:
            self.let_go(who)
        self.measure()

    def measure(self) -> None:
        """Each man's distance to the nearest enemy who can still fight."""
        standing = {(self.sides[n], self.men[n].position) for n in self.everyone if self.able(n)}
        for me, side in zip(self.men, self.sides, strict=True):
            nearest = min((abs(me.position - there) for his, there in standing if his != side), default=me.distance)
            me.distance = min(nearest, numbers.FARTHEST)

    def let_go(self, who: int) -> None:
        """Ends every hold and pin that he has a part in."""
        me = self.men[who]
        me.held_by = me.pinned_with = None
        for other in self.men:
            if other.held_by == who:
                other.held_by = None
            if other.pinned_with == who:
                other.pinned_with = None

    def knock_down(self, who: int) -> None:
        self.men[who].prone, self.men[who].mounted = True, False
        self.let_go(who)

    def exertion(self, who: int, used: int) -> int:
        """F38: the END that a phase costs in his armour, with this much STR in a blow."""
        strength = self.score(who, "strength")
        needed = self.tables.armour_of(self.sheets[who]).least_strength
        armour = arms.effort_cost(self.tables, strength, needed, numbers.LEAST_ARMOUR_ENDURANCE)
        if self.conditions.hot_day:
            armour *= numbers.HOT_DAY_FACTOR
        return armour + (arms.effort_cost(self.tables, strength, used) if used else 0)
