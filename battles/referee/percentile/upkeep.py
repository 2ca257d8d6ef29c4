"""P19, P20 and P22 to P24: a sheet's wounds between fights."""

from typing import Annotated

from pydantic import Field

from ..umpire import Barred, Umpire
from . import rolls
from .numbers import LEVELS_HEALED_BY_FIRST_AID, PASSES_A_MINUTE
from .rolls import Test
from .sheets import Percent, Sheet
from .tables import Some, Tables, WoundKind
from .wounds import DEAD, DOWN, Body

Days = Annotated[int, Field(strict=True, ge=1, le=3650)]
Hours = Annotated[int, Field(strict=True, ge=0, le=24)]
Minutes = Annotated[int, Field(strict=True, ge=1, le=600)]


def _living(tables: Tables, sheet: Sheet) -> Body:
    if (body := Body(tables, sheet)).state == DEAD:
        raise Barred("past_help")
    return body


def _stable(tables: Tables, sheet: Sheet) -> Body:
    if (body := _living(tables, sheet)).in_danger:
        raise Barred("stabilise_first")
    return body


def _care(body: Body, skill: str, given: int | None) -> Test:
    """With no healer named, it is the attendant or the patient himself, if he can act and is the better."""
    if given is None:
        own = getattr(body.sheet, skill) if body.state < DOWN else 0
        given = max(getattr(body.tables.care, f"attendant_{skill}"), own)
    return rolls.against(body.tables.odds, given)


def _stabilise(umpire: Umpire, body: Body, skill: int | None) -> None:
    minute, stable_at = 0, None
    while body.in_danger:
        minute += 1
        if stable_at is not None and stable_at <= minute * PASSES_A_MINUTE:
            return body.stabilise(umpire)
        body.endure(umpire, minute)
        if stable_at is None and body.in_danger and (passes := body.staunch(umpire, _care(body, "first_aid", skill))):
            stable_at = minute * PASSES_A_MINUTE + passes


def _dress(umpire: Umpire, body: Body, skill: int | None) -> None:
    while body.responds_to_first_aid and body.dress(umpire, _care(body, "first_aid", skill)):
        body.heal(umpire, LEVELS_HEALED_BY_FIRST_AID)


def _rest(umpire: Umpire, body: Body, hours: int) -> None:
    if body.wounds.strokes and (strokes := hours // body.tables.care.hours_per_stroke):
        body.heal(umpire, strokes, crosses_too=False)


def _doctor(umpire: Umpire, body: Body, skill: int | None) -> None:
    grade, care = rolls.roll(umpire, _care(body, "medicine", skill), "medicine"), body.tables.care
    if grade in rolls.PASSED:
        body.heal(umpire, care.healed_by_critical if grade == "critical" else care.healed_by_success)


def pass_days(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    days: Days = 1,
    hours_of_rest: Hours = 24,
    healer_first_aid: Percent | None = None,
    healer_medicine: Percent | None = None,
) -> Sheet:
    """All the care that the rules allow. It bars nothing, since it is also done to a whole campaign."""
    body = Body(tables, sheet)
    _stabilise(umpire, body, healer_first_aid)
    for day in range(1, days + 1):
        if not body.boxes or body.state == DEAD:
            break
        umpire.say("day_now", day=day)
        # Hours short of a whole stroke count towards the next day's.
        carried = (hours_of_rest * (day - 1)) % tables.care.hours_per_stroke
        _rest(umpire, body, hours_of_rest + carried)
        _dress(umpire, body, healer_first_aid)
        if body.boxes:
            _doctor(umpire, body, healer_medicine)
    umpire.say("health_now", **body.track())
    return body.written_down()


def give_first_aid(umpire: Umpire, tables: Tables, sheet: Sheet, healer_first_aid: Percent | None = None) -> Sheet:
    """P22 until the patient is stable or dead, and then P23 for as long as it works."""
    body = _living(tables, sheet)
    if not body.in_danger and not body.responds_to_first_aid:
        raise Barred("beyond_first_aid" if body.boxes else "nothing_to_heal")
    _stabilise(umpire, body, healer_first_aid)
    _dress(umpire, body, healer_first_aid)
    return body.written_down()


def give_medicine(umpire: Umpire, tables: Tables, sheet: Sheet, healer_medicine: Percent | None = None) -> Sheet:
    """P24: one day's test."""
    if not (body := _stable(tables, sheet)).boxes:
        raise Barred("nothing_to_heal")
    _doctor(umpire, body, healer_medicine)
    return body.written_down()


def rest(umpire: Umpire, tables: Tables, sheet: Sheet, hours: Some = 1) -> Sheet:
    """P24."""
    body = _stable(tables, sheet)
    body.heal(umpire, hours // tables.care.hours_per_stroke, crosses_too=False)
    return body.written_down()


def lie_untended(umpire: Umpire, tables: Tables, sheet: Sheet, minutes: Minutes = 10) -> Sheet:
    """P19 and P20."""
    body = _living(tables, sheet)
    for minute in range(1, minutes + 1):
        body.endure(umpire, minute)
    umpire.say("health_now", **body.track())
    return body.written_down()


def take_wound(
    umpire: Umpire, tables: Tables, sheet: Sheet, levels: Some = 1, wound_kind: WoundKind = "bleeding"
) -> Sheet:
    """P15, for a fall or anything else that is no fight."""
    body = _living(tables, sheet)
    body.wound(umpire, levels, wound_kind)
    return body.written_down()


ALL = (pass_days, give_first_aid, give_medicine, rest, lie_untended, take_wound)
