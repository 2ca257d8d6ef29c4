"""The name that the site makes up for a new army."""

import re

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from armybuilder.rules import limits
from armybuilder.rules.draft import Draft
from armybuilder.rules.names import first_free, folded
from armybuilder.wording.terms import label

from .saving import rivals_of
from .storage import ArmyState


def made_up_name(draft: Draft) -> str:
    return _("{clan} army").format(clan=label(draft.clan_rules))[: limits.NAME]


def named_after_clan(army_state: ArmyState, draft: Draft) -> Draft:
    """A made-up name follows a change of clan, and keeps its language. One that the player chose stays."""
    before = army_state.draft
    if draft.clan == before.clan or draft.name != before.name:
        return draft
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            # A campaign numbers the second army of a name.
            if re.fullmatch(re.escape(made_up_name(before)) + r"( \d+)?", before.name):
                name = made_up_name(draft)
                taken = {folded(rival.name) for rival in rivals_of(army_state)}
                return draft.but(name=first_free([name], name, taken, limits.NAME))
    return draft
