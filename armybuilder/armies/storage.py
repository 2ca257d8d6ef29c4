"""Between drafts and rows."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from pydantic import TypeAdapter

from armybuilder.accounts.digests import digest
from armybuilder.rules import ruleset as rules
from armybuilder.rules.army import PlayedRoster, Rulings
from armybuilder.rules.draft import Draft
from armybuilder.rules.names import folded
from armybuilder.rules.report import Report
from armybuilder.rules.review import review
from armybuilder.wording.terms import army_name

from .models import Army, ImportedBattles, Revision, RuleSet, RuleVersion, Seal

Status = Literal["draft", "submitted", "in_battle", "dropped_out"]
_BATTLES = TypeAdapter(tuple[PlayedRoster, ...])
_WITH_HEAD = ("head__battles", "head__ruleset", "circle__rules__ruleset", "owner")


@dataclass(frozen=True)
class Stored:
    """An army as it stands. In a campaign, its draft has the campaign's rules, and its seals for earlier battles."""

    army: Army
    revision: Revision
    draft: Draft
    seals: tuple[Seal, ...] = ()

    @property
    def in_battle(self) -> bool:
        return bool(self.seals) and self.seals[-1].fallen is None

    @property
    def status(self) -> Status:
        if self.in_battle:
            return "in_battle"
        return "dropped_out" if self.army.dropped_out else "submitted" if self.army.submitted else "draft"

    @property
    def name(self) -> str:
        return army_name(self.draft)

    @property
    def player(self) -> str:
        return self.army.kept_for or self.army.owner.username

    @cached_property
    def report(self) -> Report:
        return review(self.draft)


@lru_cache(maxsize=32)
def _ruleset(content: str) -> rules.RuleSet:
    return rules.RuleSet.model_validate_json(content)


def rules_of(version: RuleVersion | None) -> dict[str, Any]:
    """A campaign's rules, as the fields of an army."""
    assert version, "a circle gets its first version in the transaction that creates it"
    ruleset = _ruleset(version.ruleset.content) if version.ruleset else None
    return {"ruleset": ruleset, "rulings": Rulings.model_validate(version.rulings)}


def draft_in(revision: Revision) -> Draft:
    return Draft.model_validate_json(revision.content).but(
        battles=_BATTLES.validate_json(revision.battles.content) if revision.battles else (),
        ruleset=_ruleset(revision.ruleset.content) if revision.ruleset else None,
    )


def roster_in(seal: Seal) -> PlayedRoster:
    # Read as a file's roster, which has no unit keys.
    roster = PlayedRoster.model_validate_json(seal.revision.content, extra="ignore")
    return roster.but(fallen=tuple(seal.fallen or ()))


def _stored(army: Army, seals: Sequence[Seal]) -> Stored:
    assert army.head, "an army gets its first revision in the transaction that creates it"
    draft = draft_in(army.head)
    if army.circle:
        battles = tuple(roster_in(seal) for seal in seals if seal.fallen is not None)
        draft = draft.but(battles=battles, **rules_of(army.circle.rules))
    return Stored(army, army.head, draft, tuple(seals))


def load(armies: QuerySet[Army]) -> list[Stored]:
    """One query, and one more if any of them is in a campaign."""
    rows = list(armies.select_related(*_WITH_HEAD))
    seals: dict[UUID, list[Seal]] = defaultdict(list)
    if sealed := [army.pk for army in rows if army.circle]:
        standing = Seal.objects.filter(army__in=sealed, superseded=False).select_related("revision")
        for seal in standing.defer("report").order_by("number"):
            seals[seal.army_id].append(seal)
    return [_stored(army, seals[army.pk]) for army in rows]


def lock(armies: QuerySet[Army]) -> list[Stored]:
    # Read after the lock is held: a query that waits for one would join the new row to the old revision.
    list(armies.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
    return load(armies)


def reload(current: Stored) -> Stored:
    return load(Army.objects.filter(pk=current.army.pk))[0]


def update(current: Stored, **fields: Any) -> None:
    """Sets fields of the army's own row. The caller holds its lock."""
    for name, value in fields.items():
        setattr(current.army, name, value)
    current.army.save(update_fields=list(fields))


def searchable(text: str) -> str:
    """Without case or accents, so that "armee" finds "Armée" and "клен" finds "Клён"."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(text)) if c != "\0" and not unicodedata.combining(c))


def _search_text(draft: Draft) -> str:
    clan = [draft.clan_rules.label.read(code) for code, _name in settings.LANGUAGES]
    entries = [*(unit.name for unit in draft.units), *(character.name for character in draft.characters)]
    return searchable("\n".join([draft.name, draft.general, *clan, *entries]))


def ruleset_row(ruleset: rules.RuleSet) -> RuleSet:
    content = ruleset.model_dump_json()
    return RuleSet.objects.get_or_create(digest=digest(content), defaults={"content": content})[0]


def append(
    army: Army, last: Stored | None, draft: Draft, undo_to: int | None = None, redo_to: int | None = None
) -> Stored:
    """Makes the draft the army's newest revision; without `undo_to`, undo stops there. The caller holds the lock."""
    revision = Revision(
        army=army,
        number=last.revision.number + 1 if last else 1,
        content=draft.model_dump_json(exclude={"battles", "ruleset"}, exclude_defaults=True),
        undo_to=undo_to,
        redo_to=redo_to,
    )
    # A campaign army's battles and rule set are its seals and its circle's.
    if not army.circle_id:
        if last and last.revision.battles and last.draft.battles == draft.battles:
            revision.battles = last.revision.battles
        elif draft.battles:
            content = _BATTLES.dump_json(draft.battles, exclude_defaults=True).decode()
            revision.battles = ImportedBattles.objects.create(army=army, content=content)
        if last and last.revision.ruleset and last.draft.ruleset is draft.ruleset:
            revision.ruleset = last.revision.ruleset
        elif draft.ruleset:
            revision.ruleset = ruleset_row(draft.ruleset)
    revision.save()
    army.head, army.search_text = revision, _search_text(draft)
    army.save(update_fields=["head", "search_text", "updated"])
    return Stored(army, revision, draft, last.seals if last else ())
