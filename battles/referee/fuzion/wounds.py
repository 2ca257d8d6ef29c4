"""F19 to F28 and F37: what a blow does once it has landed."""

from dataclasses import dataclass
from typing import Any

from ..umpire import Term, Umpire
from . import arms, dice, numbers, poisons
from .scene import Scene
from .sheets import Injury
from .tables import Spot

_ARMS, _LEGS = ("hand", "arm"), ("thigh", "calf", "foot")
_FATAL = (("neck", "severed"), ("head", "crushed"))


@dataclass(slots=True)
class Hit:
    by: int
    on: int
    classes: int
    lethal: bool
    edged: bool = False
    location: str | None = None
    # F26: "level", "high" or "low"; or none, for what strikes the whole body.
    angle: str | None = "level"
    armour_share: float = 1
    ignores_stun_defence: bool = False
    # Of what gets through the defences.
    damage_share: float = 1
    knocks_back: bool = True


def roll_damage(scene: Scene, umpire: Umpire, hit: Hit) -> tuple[int, int]:
    """F19: the damage, and the Stun that goes with it."""
    if scene.tables.one_die_damage and hit.classes > 0:
        damage = dice.one_die(umpire, "damage", hit.by) * hit.classes
        stun = dice.one_die(umpire, "stun", hit.by) * hit.classes if hit.lethal else 0
        return damage, max(damage, stun)
    damage = dice.six_sided(umpire, hit.classes, "damage", hit.by)
    return damage, damage


def _spot(scene: Scene, umpire: Umpire, hit: Hit) -> Spot | None:
    if not scene.tables.hit_locations or not hit.angle:
        return None
    if hit.location:
        return scene.tables.spot_named(hit.location)
    count, bonus = numbers.LOCATION_ROLLS[hit.angle]
    made = umpire.plain(count, numbers.D6, "location", hit.by)
    if bonus:
        made.total, made.terms = made.total + bonus, [("angle", bonus)]
    spot = scene.tables.spot_at(made.total)
    umpire.say("lands_on", hit.by, roll=made, location=Term(spot.location))
    return spot


def land(scene: Scene, umpire: Umpire, hit: Hit, rolled: tuple[int, int] | None = None) -> int:
    """Returns the damage rolled."""
    damage, shock = rolled or roll_damage(scene, umpire, hit)
    spot, who = _spot(scene, umpire, hit), hit.on
    armour = int(scene.tables.armour_of(scene.sheets[who]).killing_defence * hit.armour_share)
    stopped = armour
    if not hit.lethal:
        own = scene.vitals[who].stun_defence + numbers.KI_STUN_DEFENCE * scene.men[who].boosts.get("ki_defence", 0)
        stopped = arms.stun_stopped(0 if hit.ignores_stun_defence else own, armour, hit.classes)
    through, shock = (int(max(amount - stopped, 0) * hit.damage_share) for amount in (damage, shock))
    multiplier = spot.multiplier if spot else 1
    dealt, shock = int(through * multiplier), int(shock * multiplier)
    hits = dealt if hit.lethal else dealt // numbers.STUN_A_HIT
    # BODY as it was before this wound impaired it.
    force = hit.classes - scene.score(who, "body")
    if through:
        _say_the_sum(umpire, hit, spot, damage, stopped, dealt)
    if spot:
        _maim(scene, umpire, hit, spot, max(through, dealt), hits)
    _suffer(scene, umpire, who, hits, shock, hit.lethal, stopped)
    if hit.knocks_back and not scene.men[who].dead:
        _knock_back(scene, umpire, hit, force)
    if hit.edged and hits:
        _envenom(scene, umpire, hit.by, who)
    return damage


def _say_the_sum(umpire: Umpire, hit: Hit, spot: Spot | None, damage: int, stopped: int, dealt: int) -> None:
    code = "damage_sum"
    values: dict[str, Any] = {"damage": damage, "stopped": stopped, "dealt": dealt}
    values["protection"] = Term("by_armour" if hit.lethal else "by_stun_defence")
    if hit.damage_share != 1:
        code += "_lessened"
        values["share"] = hit.damage_share
    if spot:
        code += "_at"
        values.update(location=Term(spot.location), multiplier=spot.multiplier)
    umpire.say(code, hit.on, **values)


def _suffer(scene: Scene, umpire: Umpire, who: int, hits: int, stun: int, lethal: bool, stopped: int) -> None:
    """F21 to F23."""
    me, was_able = scene.men[who], scene.able(who)
    if lethal:
        stun = min(stun, max(me.stun, 0))
    if not hits and not stun:
        return umpire.say("unharmed", who, stopped=stopped)
    me.hits, me.stun, me.was_hurt, me.aims = me.hits - hits, me.stun - stun, True, 0
    if hits:
        me.stabilised = False
    umpire.say("wounded", who, stopped=stopped, hits=hits, stun=stun, hits_left=me.hits, stun_left=me.stun)
    if stun > scene.vitals[who].stun * numbers.STUNNING_SHARE and me.stun > 0:
        me.stunned_until = scene.state.phase + numbers.STUNNED_PHASES
        umpire.say("is_stunned", who)
    if hits and scene.sheets[who].dead_at < me.hits <= 0 and not me.dead:
        umpire.say("is_dying", who)
    settle(scene, umpire, who, was_able)


def settle(scene: Scene, umpire: Umpire, who: int, was_able: bool) -> None:
    """F23 and F28."""
    me = scene.men[who]
    if not me.dead and me.hits <= scene.sheets[who].dead_at:
        me.dead = True
        umpire.say("dies", who)
    if was_able and not scene.able(who):
        if not me.dead:
            umpire.say("faints", who)
        scene.knock_down(who)
        scene.measure()


def _maim(scene: Scene, umpire: Umpire, hit: Hit, spot: Spot, damage: int, hits: int) -> None:
    """F27."""
    me, most = scene.men[hit.on], scene.vitals[hit.on].hits
    if hit.edged and damage > most:
        injury = Injury(location=spot.location, harm="severed")
    elif not hit.edged and scene.tables.crushing_blows and damage > most * numbers.CRUSHING_SHARE:
        injury = Injury(location=spot.location, harm="crushed", hits_to_mend=min(max(hits, 1), most))
    else:
        return
    fatal = (injury.location, injury.harm) in _FATAL
    if not fatal and injury.location not in _ARMS + _LEGS:
        return
    me.injuries.append(injury)
    me.fresh_injury = True
    umpire.say("maimed", hit.on, location=Term(injury.location), harm=Term(injury.harm))
    if fatal:
        me.dead = True
        umpire.say("dies", hit.on)
        scene.measure()
    if injury.location not in _ARMS:
        scene.knock_down(hit.on)
    elif me.weapon == "ready":
        me.weapon = "dropped"
        scene.let_go(hit.on)


def _knock_back(scene: Scene, umpire: Umpire, hit: Hit, force: int) -> None:
    """F24. No die is asked for where even a 1 would leave him standing."""
    if force <= numbers.KNOCKBACK_DICE:
        return
    if (units := force - dice.six_sided(umpire, numbers.KNOCKBACK_DICE, "knockback", hit.on)) > 0:
        metres = round(units * scene.tables.campaign.knockback_metres, 1)
        umpire.say("knocked_back", hit.on, metres=int(metres) if metres == int(metres) else metres)
        scene.draw_back(hit.on, hit.by, int(metres))


def strain(scene: Scene, umpire: Umpire, who: int, damage: int) -> None:
    """F37: damage to the weapon in his hand."""
    me, weapon = scene.men[who], scene.in_hand(who)
    if weapon and damage > arms.weapon_defence(weapon):
        me.weapon_damage += damage - arms.weapon_defence(weapon)
        if me.weapon_damage >= arms.weapon_hits(scene.tables, weapon):
            me.weapon = "lost"
        umpire.say("weapon_breaks" if me.weapon == "lost" else "weapon_notched", who)


def _envenom(scene: Scene, umpire: Umpire, who: int, target: int) -> None:
    """F44."""
    me, foe, venom = scene.men[who], scene.men[target], scene.sheets[who].blade_poison
    if venom and me.blade_coated:
        me.blade_coated = False
        if not foe.dead and len(foe.doses) + len(scene.sheets[target].doses) < numbers.MOST_DOSES:
            foe.doses.append(poisons.expose(umpire, scene.tables, scene.score(target, "constitution"), venom, target))


def tire(scene: Scene, umpire: Umpire, who: int, cost: int) -> None:
    """F14 and F38: once END is gone, Stun pays."""
    me = scene.men[who]
    short, me.endurance = cost - me.endurance, max(me.endurance - cost, 0)
    if short > 0 and scene.able(who):
        me.stun -= short
        umpire.say("exhausted", who, stun=short)
        settle(scene, umpire, who, was_able=True)
