"""What the builder offers ready made: starter armies, and ways to spend the rest of a budget."""

from collections import Counter
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.rules.edits.base import Player
from armybuilder.rules.filling import Proposal, proposals_for
from armybuilder.rules.muster import muster_of
from armybuilder.rules.ruleset import offered
from armybuilder.rules.suggestions import starters_for
from armybuilder.rules.values import Budget
from armybuilder.wording.filling import STYLES, purchase_lines
from armybuilder.wording.terms import label, language, points

from .builder_context import BuilderContext


def starter_cards(builder: BuilderContext) -> list[dict[str, Any]]:
    cards = []
    for starter, edit in starters_for(builder.draft, in_campaign=bool(builder.campaign)):
        figures: Counter[str] = Counter()
        for unit in starter.units:
            figures[unit.troop] += unit.figures
        cards.append(
            {
                "label": label(starter),
                "effect": starter.effect.read(language()),
                "troops": [(key, label(builder.rules.troop[key]), count) for key, count in figures.items()],
                "edit": edit.model_dump_json(),
            }
        )
    return cards


def fill_panel(builder: BuilderContext, budget: Budget) -> dict[str, Any]:
    """The player's picks travel with the open rows, so a reload keeps them too."""
    troops, picked = [], []
    for troop in offered(builder.rules.troops):
        toggle = f"fill-{budget}-{troop.key}"
        if toggle in builder.opened:
            picked.append(troop.key)
        troops.append({"key": troop.key, "label": label(troop), "toggle": toggle, "picked": toggle in builder.opened})
    has_collection = bool(builder.collection and builder.collection.entered)
    owned_only = has_collection and f"fill-{budget}-only-owned" in builder.opened
    proposals = proposals_for(builder.draft, budget, picked or None, builder.collection if owned_only else None)
    return {
        "troops": troops,
        "has_collection": has_collection,
        "owned_only": owned_only,
        "proposals": [_proposal(builder, proposal) for proposal in proposals],
    }


def _proposal(builder: BuilderContext, proposal: Proposal) -> dict[str, Any]:
    unspent = proposal.edit.left - proposal.spent
    return {
        "title": STYLES[proposal.style],
        "lines": purchase_lines(builder.draft, proposal.edit),
        "short": _more_short(builder, proposal),
        "spent": points(proposal.spent),
        "unspent": points(unspent) if unspent else "",
        "edit": proposal.edit.model_dump_json(),
    }


def _more_short(builder: BuilderContext, proposal: Proposal) -> str:
    """How many more miniatures the player would lack."""
    if not (builder.collection and builder.collection.entered):
        return ""
    filled = proposal.edit.apply(builder.draft, Player(Random(0), language()))
    short = muster_of(filled, builder.collection).short - muster_of(builder.draft, builder.collection).short
    return _("{count} short").format(count=short) if short else ""
