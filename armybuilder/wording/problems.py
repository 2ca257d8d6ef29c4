"""A report's problems, as sentences. A key is a problem's code, with its reason if it has several."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import Army
from armybuilder.rules.report import Problem, Report
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import RuleSet

from .terms import fill

MESSAGES = {
    "unit_empty": _("{name} has no figures."),
    "unit_too_large": _("{name} has {found} figures; a unit may have {limit}."),
    "unit_small": _("{name} is small (figures: {found}). Units of {limit} or fewer are legal but discouraged."),
    "unit_number_repeated": _("Number {number} is given to more than one unit."),
    "unit_name_missing": _("Unit {name} needs a name."),
    "unit_name_too_long": _("The name of {name} has {found} characters; {limit} fit. A title can be longer."),
    "unit_name_repeated": _("{name} has the same name as {other}."),
    "base_count": _("{group} in the Base: {found}. There must be exactly {limit}."),
    "base_troop": _("{name} ({troop}) does not belong in the Base."),
    "troop_cap": _("{troop}: {found} in the army, which may have {limit}."),
    "upgrade_repeated": _("{name} has the upgrade “{upgrade}” more than once."),
    "core_overspent": _("The Core costs {spent} points, {over} over its limit of {limit}."),
    "reinforcement_overspent": _("The Reinforcement costs {spent} points, {over} over its limit of {limit}."),
    "roll_impossible.values": _("{name}: the dice cannot give these characteristics."),
    "roll_impossible.traits": _("{name}: the number of rolled traits is {found}, but the dice give {counts}."),
    "character_unrolled": _("{name} has not been rolled yet."),
    "trait_repeated.trait": _("{name} has the trait “{trait}” twice."),
    "trait_repeated.skill": _("{name} has the skill “{skill}” twice."),
    "trait_conflict": _("{name} has opposed traits: “{opposite}” and “{trait}”."),
    "onna_bugeisha_limit": _("Too many onna-bugeisha: {names}. An army may have {limit}."),
    "office_barred.onna_bugeisha": _("{name} is an onna-bugeisha, and cannot be {office}."),
    "office_barred.free_character": _("{name} is the clan’s free character, and cannot be {office}."),
    "office_missing": _("{name} needs an office, or a place in reserve."),
    "office_repeated": _("Only one character can be {office}. Now: {names}."),
    "leader_barred.no_unit": _("{name} is set to lead unit #{number}, which is not in the roster."),
    "leader_barred.no_office": _("{name} cannot lead {other} without an office, or from reserve."),
    "leader_barred.office": _("{name} cannot lead {other} as {office}."),
    "leader_repeated": _("{name} has more than one leader: {names}."),
    "clan_character_barred.clan": _("This clan has no free character."),
    "clan_character_barred.too_many": _("Free characters: {found}. The clan gives {limit}."),
    "clan_bonus_unused.free_character": _("The clan’s free character has not been taken."),
    "clan_bonus_unused.steadfast": _("Steadfast units marked: {found} of {limit}."),
    "favour_barred": _("Favours used before this battle: {found}. The clan gives {limit}."),
    "steadfast_limit": _("Steadfast units marked: {found}. The clan may mark {limit}."),
    "steadfast_barred.clan": _("{name} is marked steadfast, but this clan has no such bonus."),
    "steadfast_barred.troop": _("{name} ({troop}) cannot be steadfast."),
    "locked_unit.added": _("{name} is new. After the first battle, only the Reinforcement takes new units."),
    "locked_unit.removed": _("{name} is missing. Base and Core units stay after the first battle."),
    "locked_unit.altered": _("{name} was locked at the first battle as: {troop}; {part}."),
    "locked_works": _("The Core’s field works must stay as they were at the first battle."),
    "locked_figures": _("{troop}: {found} in the Base and Core, where the first battle locked {limit}."),
    "upgrade_pool_overspent": _("Base and Core upgrades cost {spent} points, {over} over their pool of {limit}."),
    "locked_character.joined": _("{name} cannot join the Core after the first battle."),
    "locked_character.left": _("{name} belongs to the Core and must stay in the roster, in reserve if unwanted."),
    "locked_character.part": _("{name} has fought already, and cannot move to another part."),
    "locked_character.roll": _("{name} has fought already, and keeps the same roll."),
    "locked_character.onna_bugeisha": _("{name} has fought already, so the onna-bugeisha mark cannot change."),
    "locked_character.sold": _("{name} has fought already, and keeps every raise, trait and skill."),
    "locked_character.bought": _("{name} belongs to the Core, and gains nothing new after the first battle."),
    "character_dead": _("{name} has fallen, and cannot be listed again."),
    "hiring_banned": _("{name} cannot be hired: dismissing {other} closed the Reinforcement to newcomers."),
    "character_released": _("{name} was let go, and a free character cannot come back."),
}


def problem_message(problem: Problem, rules: RuleSet) -> str:
    reason = problem.values.get("reason")
    message = fill(MESSAGES[f"{problem.code}.{reason}" if reason else problem.code], problem.values, rules)
    if problem.waiver is None:
        return message
    return f"{message} " + gettext("Waived by the organiser: {reason}").format(reason=problem.waiver)


def worded(report: Report, rules: RuleSet) -> Report:
    return report.but(problems=[problem.but(message=problem_message(problem, rules)) for problem in report.problems])


def report_on(army: Army) -> Report:
    """The army's report, in the active language."""
    return worded(review(army), army.rules)
