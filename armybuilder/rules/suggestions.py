"""What a new army can start from, what the points left would buy, and a new character's office. None adds an error."""

from collections.abc import Iterator
from decimal import Decimal

from . import limits
from .army import Character
from .checks.characters import office_bar
from .checks.units import room_under_cap
from .draft import Draft
from .edits.base import is_allowed
from .edits.characters import ChangeCharacter, Hire
from .edits.ready_made import UseStarter
from .edits.units import AddUnit, AddWorks, UpgradeUnit
from .history import past_of
from .offers import Offer, offer
from .prices import hire_price, office_price, upgrade_price
from .report import Report
from .ruleset import offered
from .starters import Starter, is_bare, starters_of
from .values import ZERO, Budget

# The baggage and supply offices have no part in a battle, so nobody is proposed for them.
_CALLS_FOR = {
    "karo": "command",
    "gunshi": "tactics",
    "hatamoto_gashira": "swordsmanship",
    "monomi_banto": "cunning",
    "samurai_daisho": "valour",
    "o_umajirushi_mochi": "vigour",
}


def starters_for(draft: Draft, in_campaign: bool) -> list[tuple[Starter, UseStarter]]:
    """In a campaign a roll is final, so there a starter leaves the rolling to its player."""
    if not is_bare(draft):
        return []
    offers = []
    for starter in starters_of(draft).values():
        edit = UseStarter(starter=starter.key, roll=not in_campaign)
        if is_allowed(edit, draft):
            offers.append((starter, edit))
    return offers


def proposed_office(draft: Draft, report: Report, character: Character) -> Offer | None:
    """The vacant office that his best characteristic calls for, if its budget can pay."""
    if not character.rolled or (character.post and draft.rules.office[character.post].price):
        return None
    held = {other.office for other in past_of(draft).living}
    left = max(report.total(character.budget).left, ZERO)
    best, best_value = None, None
    for office in offered(draft.rules.offices):
        characteristic = _CALLS_FOR.get(office.key, "")
        taken = office.key == character.office or (office.key in held and not office.several)
        if taken or characteristic not in draft.rules.characteristic or office_bar(draft, character, office.key):
            continue
        price = office_price(draft, character.part, office.key)
        value = character.characteristic(characteristic) or 0
        if price <= left and (best_value is None or value > best_value):
            edit = ChangeCharacter(character=character.id, set={"office": office.key}, was={"office": character.office})
            best, best_value = offer("propose_office", edit, office=office.key, price=price), value
    return best


def suggestions_for(draft: Draft, budget: Budget, left: Decimal) -> list[Offer]:
    if left <= 0 or (budget == "core" and draft.lock):
        return []
    # Field works are for the change that is left when no unit fits.
    kinds = (_units, _characters, _upgrades) if any(_units(draft, budget, left)) else (_characters, _upgrades, _works)
    dearest = (max(kind(draft, budget, left), key=lambda o: o.values["price"], default=None) for kind in kinds)
    return [found for found in dearest if found]


def _units(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    rules = draft.rules.units
    for troop in offered(draft.rules.troops):
        room = room_under_cap(draft, budget, troop.key)
        figures = rules.most_figures if room is None else min(room, rules.most_figures)
        if troop.price:
            figures = min(figures, int((left - rules.fee) // troop.price))
        price = figures * troop.price + rules.fee
        if figures > rules.small_figures and price <= left and len(draft.units) < limits.UNITS:
            edit = AddUnit(part=budget, troop=troop.key, figures=figures)
            yield offer("buy_unit", edit, troop=troop.key, count=figures, price=price)


def _characters(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    price = hire_price(draft, budget)
    if price <= left and not past_of(draft).dismissed and len(draft.characters) < limits.CHARACTERS:
        yield offer("buy_character", Hire(part=budget, appoint=True), price=price)


def _upgrades(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    for unit in draft.units:
        # An edit would also drop an upgrade that a file names twice, and so cost less than it says.
        if len(set(unit.upgrades)) < len(unit.upgrades):
            continue
        if unit.budget == budget and 0 < (price := upgrade_price(draft, unit.troop, unit.figures)) <= left:
            for upgrade in [u.key for u in offered(draft.rules.upgrades) if u.key not in unit.upgrades][:1]:
                edit = UpgradeUnit(unit=unit.key, upgrade=upgrade)
                yield offer("buy_upgrade", edit, name=unit.tag, upgrade=upgrade, price=price)


def _works(draft: Draft, budget: Budget, left: Decimal) -> Iterator[Offer]:
    for work in offered(draft.rules.works):
        room = limits.COUNT - draft.works.of(budget).get(work.key, 0)
        if work.price and (pieces := min(int(left // work.price), room)):
            edit = AddWorks(part=budget, work=work.key, by=pieces)
            yield offer("buy_works", edit, work=work.key, count=pieces, price=pieces * work.price)
