"""What a page may offer now. `Fight.check` weeds out what is not legal."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine import Offer, Option, fighters_option, numbers_option
from ..umpire import Term, line
from . import numbers
from .scene import Scene
from .state import BLOWS, DEEDS, GRAPPLES, GUARDS, KI_USES, MOVEMENTS, SHOTS, Action

_EVERYDAY = {
    "strike", "draw_and_attack", "charge", "mighty_blow", "shoot", "load_and_shoot", "escape", "break_pin", "squeeze",
    "throttle", "hurl", "run", "sprint", "block", "dodge", "stand_up", "draw", "pick_up", "reload", "aim", "recover",
}  # fmt: skip
_BARE_HANDED = {"punch", "kick", "grab", "basic_strike", "defensive_strike", "offensive_strike", "martial_throw"}


def options(scene: Scene, who: int) -> list[Option]:
    asked = [fighters_option("target", scene.foes(who))]
    if scene.tables.hit_locations:
        spots = dict.fromkeys(spot.location for spot in scene.tables.locations)
        asked.append(Option("location", [(None, line("anywhere")), *((spot, line(spot)) for spot in spots)]))
    if scene.men[who].endurance <= scene.vitals[who].endurance * numbers.TIRING_SHARE:
        less = numbers_option("effort", range(min(scene.score(who, "strength") - 1, numbers.MOST_LEVEL), 0, -1))
        asked.append(Option("effort", [(None, line("full_strength")), *less.choices]))
    return [option for option in asked if len(option.choices) > 1]


def candidates(scene: Scene, chosen: Mapping[str, Any], over: bool) -> Iterator[Offer[Action]]:
    yield Offer(Action(do="next_phase"), line("do_next_phase"))
    involved = [who for who in scene.everyone if scene.men[who].fresh_injury]
    if over:
        yield from _tending(scene)
    elif scene.state.waiting:
        who = scene.state.waiting[0]
        foes = scene.foes(who)
        target = chosen.get("target", foes[0])
        yield from _on_his_turn(scene, who, {**chosen, "target": target})
        if target in foes:
            yield from _before_the_blow(who, target, foes)
            involved += [who, target]
    for who in dict.fromkeys(involved):
        yield from _powers(scene, who)
    yield from (_named("interrupt", who, rare=False) for who in scene.everyone if scene.men[who].waits)


def _tending(scene: Scene) -> Iterator[Offer[Action]]:
    able = filter(scene.able, scene.everyone)
    healers = sorted(able, key=lambda who: -scene.sheets[who].physician - scene.score(who, "technique"))
    for patient in filter(scene.bleeding, scene.everyone):
        yield from (_upon("stabilise", who, patient, rare=False) for who in healers[: numbers.HEALERS_OFFERED])
    yield Offer(Action(do="bleed"), line("do_bleed"))


def _on_his_turn(scene: Scene, who: int, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
    usual = _EVERYDAY if scene.men[who].weapon in ("ready", "sheathed") else _EVERYDAY | _BARE_HANDED
    for do in (*BLOWS, *SHOTS):
        yield Offer(Action(do=do, who=who, **chosen), line(f"do_{do}"), rare=do not in usual)
    for do in (*GRAPPLES, *MOVEMENTS, *GUARDS, *DEEDS):
        target = chosen["target"] if do in MOVEMENTS else None
        yield Offer(Action(do=do, who=who, target=target), line(f"do_{do}"), rare=do not in usual)
    yield from (_upon("stabilise", who, patient) for patient in filter(scene.bleeding, scene.everyone))


def _before_the_blow(who: int, target: int, foes: list[int]) -> Iterator[Offer[Action]]:
    for foe in foes:
        for do in GUARDS:
            label = line("offer_abort", foe, what=Term(f"do_{do}"))
            yield Offer(Action(do=do, who=foe), label, rare=foe != target or do == "roll_with_blow")
    yield _upon("good_karma", who, target)
    yield _upon("good_karma", target, who)


def _powers(scene: Scene, who: int) -> Iterator[Offer[Action]]:
    if scene.men[who].ki:
        for use in KI_USES:
            label = line("offer_ki", who, what=Term(use))
            yield Offer(Action(do="spend_ki", who=who, ki_use=use), label, rare=use != "ki_limb")
    yield _upon("good_karma", who, who)
    yield from (_named(do, who) for do in ("bad_karma", "push", "release"))


def _named(do: Any, who: int, rare: bool = True) -> Offer[Action]:
    """For what is not plainly the deed of the one whose turn it is."""
    return Offer(Action(do=do, who=who), line("does", who, what=Term(f"do_{do}")), rare=rare)


def _upon(do: Any, who: int, target: int, rare: bool = True) -> Offer[Action]:
    return Offer(Action(do=do, who=who, target=target), line(f"offer_{do}", who, target), rare=rare)
