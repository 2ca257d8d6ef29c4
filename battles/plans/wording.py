"""A plan's places and problems, in a player's words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armybuilder.rules.report import Problem
from armybuilder.rules.ruleset import RuleSet
from armybuilder.wording.terms import fill

PLACES = {
    "first": _("First line"),
    "second": _("Second line"),
    "reserve": pgettext_lazy("place in a plan", "Reserve"),
    "headquarters": _("Headquarters"),
    "camp": _("Camp"),
}
WING_NAMES = {
    "left": pgettext_lazy("wing", "Left"),
    "centre": pgettext_lazy("wing", "Centre"),
    "right": pgettext_lazy("wing", "Right"),
}
STATUSES = {
    "draft": pgettext_lazy("of an army's plan", "not deployed"),
    "deployed": pgettext_lazy("of an army's plan", "deployed"),
    "sealed": pgettext_lazy("of an army's plan", "plan sealed"),
}
PROBLEMS = {
    "over_field_limit": _("The field value is {value}, which is {over} over the limit of {limit}. Leave more in camp."),
    "no_first_line": _("At least one unit must stand in the first line."),
    "all_in_camp": _("At least one unit must leave the camp."),
    "may_not_march": _("{name} ({troop}) may not march in this scenario, and must stay in camp."),
    "general_in_camp": _("The general cannot lead {name}, which stays in camp."),
    "officer_not_on_field": _("{name} is not on the field, and so can neither command nor advise."),
    "commander_barred": _("The office of {name} does not let him command for the general."),
    "adviser_barred": _("The office of {name} does not let him advise."),
}
STEPS = {
    "deploy": _("The rosters are sealed. Deploy your army."),
    "scouting": _("You have deployed. The scouts ride when everyone has."),
    "seal": _("Your scouts are back. Read their report, and seal your plan."),
}
CAMP_STEP = _("Not all of your army may march. Say what stays in camp.")


def worded_problem(problem: Problem, rules: RuleSet) -> Problem:
    return problem.but(message=fill(PROBLEMS[problem.code], problem.values, rules))


def step_message(step: str, camp_only: bool) -> str:
    return str(CAMP_STEP if camp_only else STEPS[step])
