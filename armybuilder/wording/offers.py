"""The buttons of fixes and suggestions."""

from django.utils.translation import gettext_lazy as _

from armybuilder.rules.offers import Offer
from armybuilder.rules.ruleset import RuleSet

from .terms import fill

LABELS = {
    "add_unit": _("Add {count} × {troop}"),
    "appoint": _("Appoint {name}: {office}, free"),
    "drop_upgrade": _("{name}: give back “{upgrade}”"),
    "propose_office": _("Appoint: {office}, {price}"),
    "drop_raise": _("Take back a raise: {characteristic}"),
    "fewer_works": _("{work}: make it {count}"),
    "hire_free": _("Roll the free character"),
    "mark": _("Mark {name}"),
    "move": _("Move {name} to: {part}"),
    "recall": _("Put {name} back as in the last battle"),
    "restore_standing": _("Put the Base and Core back as in the last battle"),
    "relieve": _("Relieve {name} of the unit"),
    "remove": _("Remove {name}"),
    "rename": _("Call it “{name}”"),
    "renumber": _("Make it #{number}"),
    "reserve": _("Put {name} in reserve"),
    "resize": _("{name}: make it {count}"),
    "roll": _("Roll {name}"),
    "roll_again": _("Roll {name} again"),
    "sell_skill": _("Give back “{skill}”"),
    "sell_trait": _("Give back “{trait}”"),
    "split": _("Split into {kept} and {count}"),
    "unmark": _("Unmark {name}"),
    "upgrade_once": _("Drop the repeats"),
    "buy_unit": _("{count} × {troop}, for {price}"),
    "buy_character": _("A character, for {price}"),
    "buy_upgrade": _("{upgrade} in {name}, for {price}"),
    "buy_works": _("{count} × {work}, for {price}"),
}


def offer_label(offer: Offer, rules: RuleSet) -> str:
    return fill(LABELS[offer.code], offer.values, rules)
