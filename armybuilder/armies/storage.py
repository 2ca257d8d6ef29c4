"""Between drafts and rows."""

from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from pydantic import TypeAdapter

from armybuilder.accounts.digests import digest
from armybuilder.rules import limits
from armybuilder.rules import ruleset as rules
from armybuilder.rules.army import PlayedRoster
from armybuilder.rules.draft import Draft
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused

from .models import Army, ImportedBattles, Revision, RuleSet

_BATTLES = TypeAdapter(tuple[PlayedRoster, ...])
WITH_HEAD = ("head__battles", "head__ruleset")


@dataclass(frozen=True)
class Stored:
    """An army as it stands."""

    army: Army
    revision: Revision
    draft: Draft


@lru_cache(maxsize=32)
def _ruleset(content: str) -> rules.RuleSet:
    return rules.RuleSet.model_validate_json(content)


def draft_in(revision: Revision) -> Draft:
    return Draft.model_validate_json(revision.content).but(
        battles=_BATTLES.validate_json(revision.battles.content) if revision.battles else (),
        ruleset=_ruleset(revision.ruleset.content) if revision.ruleset else None,
    )


def stored(army: Army) -> Stored:
    assert army.head, "an army gets its first revision in the transaction that creates it"
    return Stored(army, army.head, draft_in(army.head))


def searchable(text: str) -> str:
    return folded(text).replace("ё", "е").replace("\0", "")


def _search_text(draft: Draft) -> str:
    clan = [draft.clan_rules.label.read(code) for code, _name in settings.LANGUAGES]
    entries = [*(unit.name for unit in draft.units), *(character.name for character in draft.characters)]
    return searchable("\n".join([draft.name, draft.general, *clan, *entries]))


def _ruleset_row(ruleset: rules.RuleSet) -> RuleSet:
    content = ruleset.model_dump_json()
    return RuleSet.objects.get_or_create(digest=digest(content), defaults={"content": content})[0]


def append(army: Army, last: Stored | None, draft: Draft, undo_to: int | None, redo_to: int | None = None) -> Stored:
    """Makes the draft the army's newest revision. The caller holds the army's lock."""
    # Whatever is stored can be read out and sent back.
    if len(draft.as_file().model_dump_json().encode()) > limits.FILE_BYTES:
        raise Refused("army_too_big", limit=limits.FILE_BYTES // 1024**2)
    revision = Revision(
        army=army,
        number=last.revision.number + 1 if last else 1,
        content=draft.model_dump_json(exclude={"battles", "ruleset"}, exclude_defaults=True),
        undo_to=undo_to,
        redo_to=redo_to,
    )
    if last and last.draft.battles == draft.battles:
        revision.battles = last.revision.battles
    elif draft.battles:
        content = _BATTLES.dump_json(draft.battles, exclude_defaults=True).decode()
        revision.battles = ImportedBattles.objects.create(army=army, content=content)
    if last and last.draft.ruleset is draft.ruleset:
        revision.ruleset = last.revision.ruleset
    elif draft.ruleset:
        revision.ruleset = _ruleset_row(draft.ruleset)
    revision.save()
    army.head, army.search_text = revision, _search_text(draft)
    army.save(update_fields=["head", "search_text", "updated"])
    return Stored(army, revision, draft)
