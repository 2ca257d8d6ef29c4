"""Between drafts and rows."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from pydantic import TypeAdapter

from armybuilder.accounts.digests import digest
from armybuilder.rules import ruleset as rules
from armybuilder.rules.army import PlayedRoster, Rulings
from armybuilder.rules.dead_ends import unmendable
from armybuilder.rules.draft import Draft
from armybuilder.rules.looks import Look
from armybuilder.rules.names import folded
from armybuilder.rules.report import Problem, Report
from armybuilder.rules.review import review
from armybuilder.wording.terms import army_name

from .models import Army, ImportedBattles, Revision, RuleSet, RuleVersion, Seal

Status = Literal["draft", "submitted", "in_battle", "dropped_out"]
_BATTLES = TypeAdapter(tuple[PlayedRoster, ...])
_WITH_HEAD = ("head__battles", "head__ruleset", "circle__rules__ruleset", "owner")


# Together these keep what is remembered within some 40 MB.
_REMEMBERED_ARMIES, _REMEMBERED_LETTERS = 96, 40_000


@dataclass(frozen=True)
class Priced:
    draft: Draft

    @cached_property
    def report(self) -> Report:
        return review(self.draft)


@dataclass(frozen=True)
class ArmyState:
    """An army as it stands. In a campaign, its draft has the campaign's rules, and its seals for earlier battles."""

    army: Army
    revision: Revision
    _priced: Priced = field(compare=False)
    seals: tuple[Seal, ...] = ()

    @property
    def id(self) -> UUID:
        return self.army.pk

    @property
    def draft(self) -> Draft:
        return self._priced.draft

    @property
    def in_battle(self) -> bool:
        return bool(self.seals) and self.seals[-1].fallen is None

    @property
    def status(self) -> Status:
        if self.in_battle:
            return "in_battle"
        if self.army.dropped_out:
            return "dropped_out"
        return "submitted" if self.army.submitted else "draft"

    @property
    def name(self) -> str:
        return army_name(self.draft)

    @property
    def look(self) -> Look:
        return self.draft.look

    @property
    def player(self) -> str:
        return self.army.kept_for or self.army.owner.username

    @property
    def report(self) -> Report:
        return self._priced.report

    @cached_property
    def unmendable(self) -> list[Problem]:
        """C6: the errors of its next roster that only an organiser can settle."""
        if self.report.legal:
            return []
        draft = self.draft
        if self.in_battle:
            # The roster on the table will bind it, whatever the result.
            draft = draft.but(battles=(*draft.battles, draft.roster))
        return unmendable(draft)


@lru_cache(maxsize=32)
def _ruleset(content: str) -> rules.RuleSet:
    return rules.RuleSet.model_validate_json(content)


def rules_of(version: RuleVersion | None) -> dict[str, Any]:
    """A campaign's rules, as the fields of an army."""
    assert version, "a circle gets its first version in the transaction that creates it"
    ruleset = _ruleset(version.ruleset.content) if version.ruleset else None
    return {"ruleset": ruleset, "rulings": Rulings.model_validate(version.rulings)}


class _Texts(NamedTuple):
    """All that a draft is read from."""

    roster: str
    battles: str | None
    ruleset: str | None
    # In a campaign: its rulings, and each fought battle's roster with its fallen.
    rulings: tuple[tuple[str, str | bool], ...] | None = None
    seals: tuple[tuple[str, tuple[str, ...]], ...] = ()


def _played(content: str, fallen: Iterable[str]) -> PlayedRoster:
    # Read as a file's roster, which has no unit keys.
    return PlayedRoster.model_validate_json(content, extra="ignore").but(fallen=tuple(fallen))


def _parse(texts: _Texts) -> Draft:
    fields: dict[str, Any] = {"ruleset": _ruleset(texts.ruleset) if texts.ruleset else None}
    if texts.rulings is not None:
        fields["rulings"] = Rulings.model_validate(dict(texts.rulings))
        fields["battles"] = tuple(_played(*seal) for seal in texts.seals)
    elif texts.battles:
        fields["battles"] = _BATTLES.validate_json(texts.battles)
    return Draft.model_validate_json(texts.roster).but(**fields)


def _texts_of(revision: Revision) -> _Texts:
    battles, ruleset = revision.battles, revision.ruleset
    return _Texts(revision.content, battles.content if battles else None, ruleset.content if ruleset else None)


def draft_in(revision: Revision) -> Draft:
    return _parse(_texts_of(revision))


def roster_in(seal: Seal) -> PlayedRoster:
    return _played(seal.revision.content, seal.fallen or ())


@lru_cache(maxsize=_REMEMBERED_ARMIES)
def _remembered(texts: _Texts) -> Priced:
    """A board shows the same armies again and again. The key is their very content, so nothing here goes stale."""
    return Priced(_parse(texts))


def _army_state(army: Army) -> ArmyState:
    assert army.head, "an army gets its first revision in the transaction that creates it"
    if not (army.circle and (version := army.circle.rules)):
        return ArmyState(army, army.head, Priced(draft_in(army.head)))
    seals = army.standing_seals
    fought = tuple((seal.revision.content, tuple(seal.fallen)) for seal in seals if seal.fallen is not None)
    ruleset = version.ruleset.content if version.ruleset else None
    texts = _Texts(army.head.content, None, ruleset, tuple(version.rulings.items()), fought)
    small = len(texts.roster) + sum(len(content) for content, _fallen in fought) < _REMEMBERED_LETTERS
    return ArmyState(army, army.head, _remembered(texts) if small else Priced(_parse(texts)), tuple(seals))


def load(armies: QuerySet[Army]) -> list[ArmyState]:
    """One query, and one more if any of them is in a campaign."""
    rows = list(armies.select_related(*_WITH_HEAD))
    if in_campaigns := [army for army in rows if army.circle]:
        standing = Seal.objects.filter(superseded=False).select_related("revision").order_by("number")
        standing = standing.only("army", "number", "battle_id", "fallen", "revision__content")
        prefetch_related_objects(in_campaigns, Prefetch("seals", standing, to_attr="standing_seals"))
    return [_army_state(army) for army in rows]


def lock(armies: QuerySet[Army]) -> list[ArmyState]:
    # Read after the lock is held: a query that waits for one would join the new row to the old revision.
    if connection.features.has_select_for_update:
        list(armies.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
    return load(armies)


def reload(army_state: ArmyState) -> ArmyState:
    return load(Army.objects.filter(pk=army_state.id))[0]


def update(army_state: ArmyState, **fields: Any) -> None:
    """Sets fields of the army's own row. The caller holds its lock."""
    for name, value in fields.items():
        setattr(army_state.army, name, value)
    army_state.army.save(update_fields=list(fields))


def searchable(text: str) -> str:
    """Without case or accents, so that "armee" finds "Armée" and "клен" finds "Клён"."""
    return "".join(c for c in unicodedata.normalize("NFD", folded(text)) if c != "\0" and not unicodedata.combining(c))


def _names(draft: Draft) -> list[str]:
    clan = [draft.clan_rules.label.read(code) for code, _name in settings.LANGUAGES]
    return [draft.name, draft.general, *clan, *(entry.name for entry in draft.entries)]


def ruleset_row(ruleset: rules.RuleSet) -> RuleSet:
    content = ruleset.model_dump_json()
    return RuleSet.objects.get_or_create(digest=digest(content), defaults={"content": content})[0]


def append(
    army: Army, last: ArmyState | None, draft: Draft, undo_to: int | None = None, redo_to: int | None = None
) -> ArmyState:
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
    army.head = revision
    if not last or _names(last.draft) != _names(draft):
        army.search_text = searchable("\n".join(_names(draft)))
    army.save(update_fields=["head", "search_text", "updated"])
    return ArmyState(army, revision, Priced(draft), last.seals if last else ())
