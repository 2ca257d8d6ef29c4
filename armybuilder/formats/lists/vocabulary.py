"""Finds the rule set's entries in what people write, whatever the case, accents or word endings."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import regex

from armybuilder.rules.ruleset import Entry, RuleSet
from armybuilder.rules.values import RESERVE
from armybuilder.wording.terms import label

from . import words
from .words import Spellings, written

WORD = regex.compile(r"\p{L}[\p{L}\p{M}\d_]*")
TYPES = ("troop", "work", "character")
# What can be added to a unit or a character.
EXTRAS = ("upgrade", "flag", "office", "characteristic", "trait", "skill", "part")
_KINDS = ("troop", "work", "upgrade", "office", "characteristic", "trait", "skill", "clan")
# As `plain` leaves them: й is и.
_ENDINGS = frozenset(
    WORD.findall(
        "s es e x а я ы и у ю е о ь ов ев ам ям ах ях ом ем ои еи ии ыи ая яя ое ее ые ие ую ых их ым им "
        "ами ями ого его ыми ими ью ия ием"
    )
)
_LOOK_ALIKES = str.maketrans("aceopxykm", "асеорхукм")
_SPEAKABLE = regex.compile(r"\p{L}[\p{L}\p{M}'’ -]*(, [\p{L}\p{M}'’ -]+)?")
_SPACING = regex.compile(r"[\s.:*_-]+")
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


def plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    bare = "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))
    # A Latin letter in a Russian word is a slip of the keyboard layout.
    return bare.translate(_LOOK_ALIKES).replace("э", "е") if _CYRILLIC.search(bare) else bare


def _stems(word: str) -> set[str]:
    word = plain(word)
    stems = {word} | {word[:-n] for n in (1, 2, 3) if len(word) - n > 2 and word[-n:] in _ENDINGS}
    # A Russian vowel that comes and goes: пушка, пушек.
    return stems | {word[:-2] + word[-1]} if len(word) > 4 and word.endswith(("ек", "ок", "ец")) else stems


_GROUP_OF = {stem: f"={n}" for n, group in enumerate(words.SYNONYMS) for word in group.split() for stem in _stems(word)}
_FILLERS = frozenset(stem for word in words.FILLERS.split() for stem in _stems(word))


@lru_cache(maxsize=4096)
def _senses(word: str) -> frozenset[str]:
    """Two words are the same if they share one."""
    stems = _stems(word[:40])
    return frozenset(stems | {_GROUP_OF[stem] for stem in stems if stem in _GROUP_OF})


def _squeezed(text: str) -> str:
    return _SPACING.sub("", plain(text)) or text.strip()


class Glossary:
    """For a cell or a label that is wholly one of our own words."""

    def __init__(self, spellings: Spellings) -> None:
        pairs = [(text, key) for key, texts in spellings.items() for text in "|".join(texts).split("|")]
        self._exact = {_squeezed(text): key for text, key in pairs}
        self._stems: dict[str, str] = {}
        for text, key in pairs:
            squeezed = _squeezed(text)
            # Without its last letter, "Commande" would be the characteristic "Command".
            stems = {squeezed} if squeezed.endswith("e") else _stems(squeezed)
            self._stems |= dict.fromkeys(stems, key)

    def find(self, text: str) -> str | None:
        if len(text) > 60:
            return None
        squeezed = _squeezed(text)
        return self._exact.get(squeezed) or next(
            (self._stems[s] for s in sorted(_stems(squeezed)) if s in self._stems), None
        )


COLUMNS = Glossary(words.COLUMNS)
OTHER_COLUMNS = Glossary(words.OTHER_COLUMNS)
HEADERS = Glossary(words.HEADERS)
PARTS = Glossary(words.PARTS)
SECTIONS = Glossary(words.SECTIONS)
OTHERS = Glossary(words.OTHERS)


class Thing(NamedTuple):
    kind: str
    key: str


class _Name(NamedTuple):
    thing: Thing
    text: str
    senses: tuple[frozenset[str], ...]


class Found(NamedTuple):
    """Words of a text, with what they name in full. Without a `thing`, it is a single word."""

    start: int
    end: int
    text: str
    thing: Thing | None

    @property
    def kind(self) -> str:
        return self.thing.kind if self.thing else ""


def is_person(found: Iterable[Found]) -> bool:
    return any(word.kind in ("office", "character") for word in found)


class Vocabulary:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        texts = [
            (Thing(kind, key), text)
            for kind in _KINDS
            for key, entry in getattr(rules, kind).items()
            for text in (*dict(entry.label).values(), key, key.replace("_", " "))
        ]
        self._ours = {
            Thing("character", ""): (words.OTHERS, "character"),
            Thing("office", RESERVE): (words.OTHERS, "reserve"),
            **{Thing("flag", key): (words.COLUMNS, key) for key in ("steadfast", "onna_bugeisha")},
            **{Thing("part", key): (words.PARTS, key) for key in words.PARTS},
        }
        texts += [(thing, t) for thing, (group, key) in self._ours.items() for t in "|".join(group[key]).split("|")]
        names = (_Name(thing, _squeezed(text), tuple(map(_senses, WORD.findall(text)))) for thing, text in texts)
        self._names = sorted(dict.fromkeys(name for name in names if name.senses), key=lambda name: -len(name.senses))
        self._type_words = {s for name in self._names if name.thing.kind in TYPES for word in name.senses for s in word}
        # The "de" of one troop's name says nothing about any other.
        self._type_words -= {filler for filler in _FILLERS if len(filler) < 3}
        self._by_first_word: dict[str, list[int]] = defaultdict(list)
        for n, name in enumerate(self._names):
            for sense in name.senses[0]:
                self._by_first_word[sense].append(n)
        self._scanned: dict[tuple[str, ...], list[Found]] = {}
        # The letters searched so far, which is what reading takes its time by.
        self.searched = 0
        self._meant: dict[tuple[str, ...], list[Thing]] = {}

    def label(self, thing: Thing) -> str:
        return written(*self._ours[thing]) if thing in self._ours else label(self._entry(thing))

    def _entry(self, thing: Thing) -> Entry:
        entry: Entry = getattr(self.rules, thing.kind)[thing.key]
        return entry

    def spelling(self, kind: str, key: str) -> str:
        """Its label if that reads back as itself, and else its key."""
        thing = Thing(kind, key)
        text = self.label(thing)
        same = {name.thing for name in self._names if name.text == _squeezed(text) and name.thing.kind != "clan"}
        return text if _SPEAKABLE.fullmatch(text) and same <= {thing} else key

    def is_type_word(self, word: str) -> bool:
        return not self._type_words.isdisjoint(_senses(word))

    def is_filler(self, word: str) -> bool:
        return not _FILLERS.isdisjoint(_senses(word)) and not self.is_type_word(word)

    def words_in(self, text: str) -> list[Found]:
        return self.scan(text, (*TYPES, *EXTRAS))

    def knows(self, word: Found) -> bool:
        return bool(word.thing) or self.is_type_word(word.text)

    def knows_any(self, text: str) -> bool:
        return any(map(self.knows, self.words_in(text)))

    def meanings(self, text: str) -> list[Thing]:
        """The types that the text's known words can mean."""
        found = self.words_in(text)
        if is_person(found):
            return [Thing("character", "")]
        return self.candidates(" ".join(word.text for word in found if self.knows(word) and word.kind not in EXTRAS))

    def _names_from(self, word: str) -> list[_Name]:
        """The names that begin with the word, longest first."""
        places = {n for sense in _senses(word) for n in self._by_first_word.get(sense, ())}
        return [self._names[n] for n in sorted(places)]

    def scan(self, text: str, kinds: Collection[str]) -> list[Found]:
        """Takes the longest whole name at each place, and leaves out fillers."""
        # A typed line is asked about many times over.
        key = (text, *kinds)
        if key not in self._scanned:
            self.searched += len(text)
            self._scanned[key] = list(self._scan(text, kinds))
        return self._scanned[key]

    def _scan(self, text: str, kinds: Collection[str]) -> Iterator[Found]:
        matches, at = list(WORD.finditer(text)), 0
        senses = [_senses(match[0]) for match in matches]
        while at < len(matches):
            fitting = [
                name
                for name in self._names_from(matches[at][0])
                if name.thing.kind in kinds
                and len(ahead := senses[at : at + len(name.senses)]) == len(name.senses)
                and all(one & other for one, other in zip(name.senses, ahead, strict=True))
            ]
            size = len(fitting[0].senses) if fitting else 1
            start, end = matches[at].start(), matches[at + size - 1].end()
            longest = [name for name in fitting if len(name.senses) == size]
            things = {name.thing for name in longest}
            if len(things) > 1:
                things = {name.thing for name in _exact(longest, text[start:end])} or things
            if things or not self.is_filler(matches[at][0]):
                yield Found(start, end, text[start:end], things.pop() if len(things) == 1 else None)
            at += size

    def candidates(self, text: str, kinds: Collection[str] = TYPES) -> list[Thing]:
        """What the words can mean, in any order. A name given in full beats one that it is a part of."""
        key = (text, *kinds)
        if key not in self._meant:
            self._meant[key] = self._candidates(text, kinds)
        return self._meant[key]

    def _candidates(self, text: str, kinds: Collection[str]) -> list[Thing]:
        names = [name for name in self._names if name.thing.kind in kinds]
        given = [_senses(word) for word in WORD.findall(text) if not self.is_filler(word)]
        fitting = [n for n in names if given and all(any(word & own for own in n.senses) for word in given)]
        whole = [n for n in fitting if all(any(word & own for word in given) for own in n.senses)]
        return list(dict.fromkeys(name.thing for name in _exact(names, text) or whole or fitting))

    def nearest(self, text: str, kinds: Collection[str], cutoff: float = 0.55) -> list[Thing]:
        wanted = _squeezed(text)[:60]
        scored = [(_likeness(wanted, n.text, cutoff), n.thing) for n in self._names if n.thing.kind in kinds]
        best = max((score for score, _thing in scored), default=0)
        ranked = sorted(scored, key=lambda pair: -pair[0])
        return list(dict.fromkeys(thing for score, thing in ranked if score >= max(cutoff, best - 0.12)))[:3]

    def suggestions(self, text: str, kinds: Collection[str]) -> list[Thing]:
        """For words that name nothing together. In "mounted samurai", either may be the one that is meant."""
        each = [self.candidates(word.text, kinds) for word in self.scan(text[:60], kinds)]
        if len(each) > 1 and all(each):
            return list(dict.fromkeys(thing for things in each for thing in things))[:6]
        return self.nearest(text, kinds)

    def is_near_type(self, word: str) -> bool:
        return any(_likeness(plain(word[:40]), stem, 0.74) > 0.74 for stem in self._type_words if len(stem) > 3)

    def is_near_miss(self, texts: Iterable[str]) -> bool:
        """Whether a word is more likely one of ours misspelt than a name."""
        known = [stem for stem in self._type_words if len(stem) > 3]
        for text in islice(texts, 4):
            if any(_likeness(plain(text), stem, 0.8) > 0.8 for stem in known):
                return True
            if self.nearest(text, ("upgrade", "flag"), 0.8):
                return True
        return False


def _exact(names: list[_Name], text: str) -> list[_Name]:
    """A key decides between two entries of one name."""
    squeezed = _squeezed(text)
    same = [name for name in names if name.text == squeezed]
    return [name for name in same if name.thing.key == text] or same


def _likeness(one: str, other: str, least: float) -> float:
    """0 where too few letters are shared to reach `least`, which spares most pairs the slow comparison."""
    shared = min(len(one), sum(map(one.__contains__, other)))
    return SequenceMatcher(None, one, other).ratio() if 2 * shared >= least * (len(one) + len(other)) else 0
