"""The chronicle's headlines. A headline holds only what its whole audience may see."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from armybuilder.rules.ruleset import standard

from .terms import fill

HEADLINES = {
    "founded": _("The campaign “{name}” is founded."),
    "settings": _("The campaign’s settings are changed."),
    "ended": _("The campaign is over. First place: {names}."),
    "resumed": _("The campaign goes on after all."),
    "organiser_added": _("{name} is now an organiser."),
    "organiser_removed": _("{name} is no longer an organiser."),
    "rules": _("The rules are changed to version {number}."),
    "rules_previewed": _("An organiser who also plays previewed a rule change against everyone’s rosters."),
    "system_picked": _("A combat system is picked for the referee’s table."),
    "system_dropped": _("The campaign no longer uses the referee’s table."),
    "tables_changed": _("The house values of the referee’s table are changed."),
    "sheet_changed": _("{army}: a character’s sheet is changed."),
    "days_passed": _("Days pass for every character’s sheet: {count}."),
    "refereed": _("{one} against {other}: an encounter is set up at the referee’s table."),
    "outcome_accepted": _("{one} against {other}: an outcome from the referee’s table is accepted."),
    "joined": _("{army} joins the campaign."),
    "adopted": _("{army} is adopted as it was, with its rolls and earlier battles."),
    "kept": _("{army} joins the campaign, kept by the organiser for {name}."),
    "claimed": _("{army} is handed over to its player."),
    "passed_on": _("{army} passes to an organiser, since its player’s account is deleted."),
    "left": _("{army} leaves the campaign."),
    "dropped_out": _("{army} drops out."),
    "rejoined": _("{army} is back in the campaign."),
    "opened": _("An organiser who also plays opened the roster of {army} for battle {number}."),
    "sees_all_now": _("The organiser who played {army} has no army now, and so sees every roster."),
    "plays_having_seen": _("{army} is played by someone who could see every roster as an organiser."),
    "rolled": _("{army}: the server rolled a character."),
    "table_dice": _("{army}: dice thrown at the table were entered."),
    "favour": _("{army}: the clan’s favour was used."),
    "submitted": _("{army}: the roster for battle {number} is submitted."),
    "withdrawn": _("{army}: the roster is withdrawn."),
    "returned": _("{army}: the roster is returned to its player."),
    "waived": _("{army}: a problem is waived."),
    "waiver_revoked": _("{army}: a waiver is revoked."),
    "round_published": _("The pairings of round {number} are out."),
    "round_taken_back": _("The pairings of round {number} are taken back."),
    "swapped": _("{one} and {other} trade places in round {number}."),
    "bye": _("{army} has a bye in round {number}."),
    "bye_revoked": _("{army} no longer has a bye in round {number}."),
    "planned": _("A battle is planned: {one} against {other}."),
    "unplanned": _("A battle is called off: {one} against {other}."),
    "started": _("The rosters are sealed, and the battle begins: {one} against {other}."),
    "disputed": _("A result is disputed: {one} against {other}."),
    "won": _("Victory for {one} over {other}."),
    "drawn": _("A draw between {one} and {other}."),
    "forfeit": _("Victory by forfeit for {one} over {other}."),
    "double_forfeit": _("Neither side turned up, and both lose: {one} against {other}."),
    "fallen": _("{army}: losses in battle {number}."),
    "award": _("{army}: an award of {points} in the standings."),
    "cancelled": _("A battle is cancelled, and goes back to being planned: {one} against {other}."),
    "corrected_won": _("Result corrected: victory for {one} over {other}."),
    "corrected_drawn": _("Result corrected: a draw between {one} and {other}."),
    "corrected_losses": _("Losses corrected: {one} against {other}."),
    "corrected_deaths": _("{army}: the dead of battle {number} are corrected."),
    "corrected_roll": _("{army}: a roll is corrected."),
    "corrected_draft": _("{army}: the draft is corrected."),
    "corrected_seal": _("{army}: the roster of battle {number} is corrected."),
    "adjusted": _("{army}: the limits are adjusted."),
    "reopened": _("{army}: the lock is reopened for battle {number}."),
}


def headline(code: str, army: str, values: Mapping[str, Any]) -> str:
    return fill(HEADLINES[code], {"army": army, **values}, standard())
