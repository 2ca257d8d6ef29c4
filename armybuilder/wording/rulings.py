"""A30: the rulings that can be switched, with both readings of each."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from armybuilder.rules.army import Army, Rulings
from armybuilder.rules.prices import upgrade_price

from .rewards import reward_text
from .terms import fill, signed


class Reading(NamedTuple):
    value: str | bool
    text: str
    chosen: bool


class Ruling(NamedTuple):
    key: str
    rule: str
    title: str
    readings: list[Reading]


def rulings_of(army: Army) -> list[Ruling]:
    """Each ruling's default comes first. The examples are priced by the rules themselves."""
    rules, dice = army.rules, army.rules.characters
    # A troop whose price tells the two readings apart.
    troop = max(rules.troops, key=lambda entry: entry.example_upgrade_rate != entry.upgrade_rate).key
    even = 2 * rules.units.upgrade_step

    def example(text: str, figures: int, **rulings: str) -> str:
        price = upgrade_price(army.but(rulings=army.rulings.but(**rulings)), troop, figures)
        values = {"count": figures, "troop": troop, "price": price, "step": rules.units.upgrade_step}
        return fill(text, values, rules)

    trait_dice = _("d{die}").format(die=dice.trait_die) + (signed(dice.trait_modifier) if dice.trait_modifier else "")
    texts: dict[str, tuple[str, str, dict[str | bool, str]]] = {
        "upgrade_price": (
            "A7",
            _("Price of an upgrade"),
            {
                "rate": example(_("By the rate ({count} × {troop} pay {price})"), even, upgrade_price="rate"),
                "example": example(
                    _("By the worked example ({count} × {troop} pay {price})"), even, upgrade_price="example"
                ),
            },
        ),
        "upgrade_rounding": (
            "A7",
            _("Rounding of upgrades"),
            {
                "up": example(
                    _("Rounded up, in steps of {step} figures ({count} × {troop} pay {price})"),
                    even + 1,
                    upgrade_rounding="up",
                ),
                "pro_rata": example(
                    _("Exactly by the figure ({count} × {troop} pay {price})"), even + 1, upgrade_rounding="pro_rata"
                ),
            },
        ),
        "base_unit_fee": (
            "A8",
            _("Fee for Base units"),
            {
                False: _("Base units are free"),
                True: fill(_("Each Base unit costs the Core {price}"), {"price": rules.units.fee}, rules),
            },
        ),
        "caps_count_reinforcement": (
            "A6",
            _("Caps on troops"),
            {True: _("The Reinforcement counts towards them"), False: _("The Reinforcement is left out of them")},
        ),
        "rolled_traits": (
            "A12",
            _("Rolled traits"),
            {
                "d3-1": _("By the die ({dice})").format(dice=trait_dice),
                "two": _("Always {count}").format(count=dice.fixed_traits),
            },
        ),
        "free_office": (
            "A18",
            _("The free character’s office"),
            {True: _("It is free too"), False: _("The Reinforcement pays for it")},
        ),
        "hiring_ban": (
            "A28",
            _("Hiring ban after a dismissal"),
            {"campaign": _("For the rest of the campaign"), "one_battle": _("For one battle")},
        ),
    }
    found = []
    for key, (rule, title, choices) in texts.items():
        in_force = getattr(army.rulings, key)
        readings = [Reading(value, text, value == in_force) for value, text in choices.items()]
        found.append(Ruling(key, rule, title, readings))
    return found


def departures(army: Army) -> list[str]:
    """What a list says about itself wherever it is shown: switched rulings, changed limits, its own rule set."""
    notes = []
    if army.rulings != Rulings():
        notes += [
            _("{item}: {choice}").format(item=ruling.title, choice=ruling.readings[1].text)
            for ruling in rulings_of(army)
            if ruling.readings[1].chosen
        ]
    if army.adjustments.core:
        notes.append(_("Core limit adjusted by {points}").format(points=signed(army.adjustments.core)))
    if change := army.adjustments.reinforcement:
        notes.append(_("Reinforcement limit adjusted by {points}").format(points=signed(change)))
    if army.rewards:
        notes.append(_("Reinforcement: {rewards}").format(rewards=", ".join(map(reward_text, army.rewards))))
    if army.corrections.lock > 1:
        notes.append(_("Lock reopened for battle {number}").format(number=army.corrections.lock))
    if army.ruleset:
        notes.append(_("Changed rule set"))
    return notes
