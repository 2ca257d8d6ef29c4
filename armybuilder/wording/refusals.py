"""Why a change was refused."""

from django.utils.translation import gettext_lazy as _

from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import standard

from .terms import fill

MESSAGES = {
    "changed_elsewhere": _("This was changed in another tab or on another device, so your value was not saved."),
    "unit_gone": _("That unit is no longer in the roster."),
    "character_gone": _("That character is no longer in the roster."),
    "too_many_units": _("A roster holds at most {limit} units."),
    "too_many_characters": _("A roster holds at most {limit} characters."),
    "cannot_split": _("{name} cannot be split so: both units need a figure, and it has {found}."),
    "no_free_character": _("This clan has no free character."),
    "free_character_taken": _("The clan’s free character is already in the roster."),
    "no_favour": _("This clan has no favour."),
    "favour_used": _("The favour for this battle has been used."),
    "favour_too_late": _("{name} has fought already. The favour is for a character rolled since the last battle."),
    "favour_needs_roll": _("{name} needs a valid roll before the favour."),
    "nothing_to_undo": _("There is nothing to undo."),
    "nothing_to_redo": _("There is nothing to redo."),
    "undo_is_stale": _("The army was changed in another tab or on another device. Look at it first, then try again."),
    "too_many_armies": _("An account holds at most {limit} armies. Delete one to make room."),
    "army_too_big": _("The army’s file would be larger than {limit} MB. Shorten some notes."),
    "name_taken": _("That name is taken. Choose another, or sign in."),
}


def refusal_message(refused: Refused) -> str:
    return fill(MESSAGES[refused.code], refused.values, standard())
