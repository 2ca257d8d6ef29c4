"""What the builder offers ready made: starter armies, and ways to spend the rest of a budget."""

from collections import Counter
from typing import Any

from armybuilder.rules.filling import Proposal, proposals_for
from armybuilder.rules.ruleset import offered
from armybuilder.rules.suggestions import starters_for
from armybuilder.rules.values import Budget
from armybuilder.wording.filling import STYLES, purchase_text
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
    lines = Counter(purchase_text(builder.draft, purchase) for purchase in proposal.edit.purchases)
    unspent = proposal.edit.left - proposal.spent
    return {
        "title": STYLES[proposal.style],
        "lines": lines.items(),
        "spent": points(proposal.spent),
        "unspent": points(unspent) if unspent else "",
        "edit": proposal.edit.model_dump_json(),
    }
