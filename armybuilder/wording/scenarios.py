"""A scenario's terms and objectives, in a player's words."""

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.scenarios import Terms

from .terms import label, points, signed

TERRAINS = {
    "plain": pgettext_lazy("terrain of a province", "Plain"),
    "forest": pgettext_lazy("terrain of a province", "Forest"),
    "mountain": pgettext_lazy("terrain of a province", "Mountain"),
    "river": pgettext_lazy("terrain of a province", "River"),
    "coast": pgettext_lazy("terrain of a province", "Coast"),
}
ROLE_NAMES = {
    "either": pgettext_lazy("in a scenario", "Either side"),
    "attacker": pgettext_lazy("in a scenario", "Attacker"),
    "defender": pgettext_lazy("in a scenario", "Defender"),
}
YOUR_ROLE = {"attacker": gettext_lazy("you attack"), "defender": gettext_lazy("you defend")}


def terms_lines(terms: Terms, rules: RuleSet) -> list[str]:
    lines = []
    if terms.reinforcement:
        lines.append(gettext("Reinforcement {points}").format(points=signed(terms.reinforcement)))
    if terms.field_limit is not None:
        lines.append(gettext("Field limit {points}").format(points=points(terms.field_limit)))
    barred = [label(troop) for troop in rules.troops if troop.key in terms.barred]
    if barred:
        lines.append(gettext("May not march: {troops}").format(troops=" / ".join(barred)))
    return lines
