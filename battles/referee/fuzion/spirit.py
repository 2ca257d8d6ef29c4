"""F40 and F51 to F55: piety, ki and karma between fights."""

from typing import Literal

from armybuilder.rules.values import Flag

from ..umpire import Barred, Term, Umpire
from . import numbers
from .dice import Check
from .sheets import Faith, Level, Score, Sheet
from .tables import Tables

_REMEDIES = {"shinto": "purification", "buddhist": "blessing", "catholic": "confession"}


def _with_piety(umpire: Umpire, sheet: Sheet) -> Sheet:
    left = max(sheet.piety - sheet.piety_lost, 0)
    umpire.say("piety_now" if left else "prayers_fail", piety=left)
    return sheet


def violate_faith(umpire: Umpire, sheet: Sheet, violation: Literal["minor", "major"] = "minor") -> Sheet:
    """F40."""
    lost = sheet.piety if violation == "major" else min(sheet.piety_lost + numbers.MINOR_VIOLATION_COST, sheet.piety)
    return _with_piety(umpire, sheet.but(piety_lost=lost, major_sin=sheet.major_sin or violation == "major"))


def atone(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    rite: Literal["blessing", "purification", "confession", "own_prayer", "service", "holy_day_service"] = "blessing",
) -> Sheet:
    """F40. A Protestant's major sin needs a service as well as his prayer."""
    if not sheet.piety_lost:
        raise Barred("nothing_to_atone")
    may_atone_alone = sheet.priest and sheet.faith != "catholic" and not sheet.major_sin
    if sheet.faith == "protestant":
        if rite in _REMEDIES.values() or (sheet.major_sin and rite == "own_prayer"):
            raise Barred("wrong_rite")
        terms = [("will", sheet.current("will")), ("piety", max(sheet.piety - sheet.piety_lost, 0))]
        harder = sheet.major_sin and rite == "service"
        difficulty = numbers.WEEKDAY_SERVICE_DIFFICULTY if harder else numbers.PRAYER_DIFFICULTY
        if not Check(tables, rite, terms, difficulty).passed(umpire):
            return _with_piety(umpire, sheet)
    elif rite != _REMEDIES[sheet.faith] and not (rite == "own_prayer" and may_atone_alone):
        raise Barred("wrong_rite")
    return _with_piety(umpire, sheet.but(piety_lost=0, major_sin=False))


def convert(umpire: Umpire, sheet: Sheet, faith: Faith = "shinto", faith_skill: Level = 1) -> Sheet:
    """F40."""
    if faith == sheet.faith or faith_skill < numbers.CONVERTS_LEAST_SKILL:
        raise Barred("cannot_convert")
    umpire.say("converts", faith=Term(faith))
    return _with_piety(umpire, sheet.but(faith=faith, priest=False, piety_lost=0, major_sin=False))


def change_karma(
    umpire: Umpire,
    sheet: Sheet,
    change: Literal["earn_good", "earn_bad", "spend_good", "spend_bad", "erase_bad"] = "earn_good",
) -> Sheet:
    """F54 and F55."""
    more_good, more_bad = numbers.KARMA_CHANGES[change]
    good, bad = sheet.good_karma + more_good, sheet.bad_karma + more_bad
    if min(good, bad) < 0:
        raise Barred("no_karma_left")
    sheet = sheet.but(good_karma=min(good, numbers.MOST_GOOD_KARMA), bad_karma=min(bad, numbers.MOST_BAD_KARMA))
    umpire.say("karma_stands", good=sheet.good_karma, bad=sheet.bad_karma)
    return sheet


def use_ki(umpire: Umpire, tables: Tables, sheet: Sheet, points: Score = 1, to_heal: Flag = True) -> Sheet:
    """F51 and F52."""
    if points > sheet.ki or sheet.dead:
        raise Barred("not_enough_ki")
    terms = [("will", sheet.current("will")), ("focus_ki", sheet.focus_ki)]
    focusing = Check(tables, "focus_ki", terms, numbers.FOCUS_DIFFICULTY)
    if tables.campaign_level != "historic" or focusing.passed(umpire):
        healed = min(numbers.KI_HITS * points, sheet.hits_lost) if to_heal else 0
        if healed:
            umpire.say("heals", hits=healed)
        sheet = sheet.but(ki_spent=sheet.ki_spent + points, hits_lost=sheet.hits_lost - healed)
    umpire.say("ki_now", count=sheet.ki)
    return sheet


def new_meeting(umpire: Umpire, sheet: Sheet, unworthy_ki: Level = 0) -> Sheet:
    """F53 and F56."""
    if unworthy_ki > sheet.ki_spent:
        raise Barred("not_spent", count=sheet.ki_spent)
    tied = tuple(one.but(earned_this_meeting=False) for one in sheet.tied_experience if one.experience)
    sheet = sheet.but(focus_ki=max(sheet.focus_ki - unworthy_ki, 0), ki_spent=0, tied_experience=tied)
    umpire.say("ki_now", count=sheet.ki)
    return sheet


ALL = (violate_faith, atone, convert, change_karma, use_ki, new_meeting)
