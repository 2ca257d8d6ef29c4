"""C9: what a player should know before submitting."""

from django.utils.translation import gettext as _

from armybuilder.rules.army import Army
from armybuilder.rules.checks.clans import favour_unused
from armybuilder.rules.history import past_of
from armybuilder.rules.prices import standing_upgrades
from armybuilder.rules.report import Report

from .terms import fill


def before_submitting(army: Army, report: Report) -> list[str]:
    past = past_of(army)
    notes: list[tuple[str, dict[str, object]]] = []
    if not past.lock:
        units = [unit.tag for unit in army.units if unit.standing]
        if army.works.of("core"):
            text = _("These units will lock, with their troops and the Core’s field works: {names}.")
        else:
            text = _("These units will lock, with their troops: {names}.")
        notes.append((text, {"names": units}))
        if core := [character.tag for character in past.living if character.part == "core"]:
            notes.append(
                (_("These characters will lock as they are, and nobody can join them: {names}."), {"names": core})
            )
        else:
            notes.append((_("The Core has no character, and none can join it later."), {}))
        if pool := standing_upgrades(army, army.units):
            text = _("The upgrade pool will be {points}. It can be spread again between battles, but never grows.")
        else:
            text = _("The upgrade pool will be empty, so these units can never be upgraded.")
        notes.append((text, {"points": pool}))
        if report.core.left > 0:
            notes.append(
                (_("Unspent Core points: {points}. Later they can only pay for offices."), {"points": report.core.left})
            )
    if favour_unused(army, past):
        notes.append((_("The clan’s favour is unused, and cannot be saved for later."), {}))
    for character in past.dismissed:
        if (army.battle, character.id) in past.dismissals:
            notes.append(
                (_("{name} is dismissed, which closes the Reinforcement to newcomers."), {"name": character.tag})
            )
    return [fill(text, values, army.rules) for text, values in notes]
