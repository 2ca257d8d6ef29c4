"""Automatic play: plain, quick, and sparing of ki and karma, which are the player's to spend."""

from typing import Any

from . import arms, numbers
from .melee import Melee
from .scene import Scene
from .shooting import Shooting
from .state import Action


def choose(scene: Scene, who: int) -> Action:
    me, target = scene.men[who], scene.foes(who)[0]

    def act(do: Any) -> Action:
        return Action(do=do, who=who, target=target)

    if me.held_by is not None:
        return act("escape")
    if me.pinned_with is not None:
        return act("break_pin")
    if me.prone:
        return act("stand_up")
    if scene.captive(who) is not None:
        return act("throttle")
    if me.endurance < min(scene.exertion(who, scene.score(who, "strength")), scene.vitals[who].endurance):
        return act("recover")
    if scene.sheets[who].missile and me.ammunition and (shot := _shot(scene, who, target)):
        return act(shot)
    if me.weapon == "dropped":
        return act("pick_up")
    sheet = scene.sheets[who]
    if me.mounted and not (sheet.riding and sheet.weapon_skill and me.weapon != "lost"):
        return act("dismount")
    blow = act({"ready": "strike", "sheathed": "draw_and_attack"}.get(me.weapon) or _bare_handed(scene, who))
    if Melee(scene, blow).in_reach():
        return blow
    return act("draw" if me.weapon == "sheathed" else "run")


def _bare_handed(scene: Scene, who: int) -> str:
    return "basic_strike" if scene.knows(who, "basic_strike") else "kick"


def _shot(scene: Scene, who: int, target: int) -> str | None:
    """He shoots while the enemy is beyond a walk and a blow, and bombs only where no friend is near."""
    me, kind, gap = scene.men[who], scene.sheets[who].missile, scene.gap(who, target)
    if me.weapon != "lost" and gap <= arms.reach(scene.weapon(who)) + scene.pace(who):
        return None
    shooting = Shooting(scene, Action(do="shoot", who=who, target=target))
    if kind in arms.BOMBS:
        radius = arms.blast_radius(kind, shooting.missile.damage_class)
        if any(scene.sides[n] == scene.sides[who] and scene.gap(n, target) <= radius for n in scene.everyone):
            return None
    refusal = shooting.refusal()
    if refusal == "not_loaded":
        return "reload" if gap > numbers.PACES["run"] * scene.pace(target) * me.loading else None
    return None if refusal or gap > shooting.missile.listed_range else "shoot"
