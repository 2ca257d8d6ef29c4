"""A system as the site sees it: an engine, calculators, and its words."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import create_model

from armybuilder.rules.values import Value

from .engine import Engine
from .numbers import GENERALS_CHARACTERISTIC
from .text import Meaning, Text
from .words import WORDS as SHARED_WORDS

AnyEngine = Engine[Any, Any, Any, Any, Any]
# C18.
CHARACTERISTICS = ("command", "tactics", "swordsmanship", "valour", "cunning", "vigour")
GENERALS_CHARACTERISTICS = dict.fromkeys(CHARACTERISTICS, GENERALS_CHARACTERISTIC)
_SUPPLIED = ("umpire", "tables", "sheet")


class Calculator:
    """A typed function, from which the site makes a form and an API route. Its name is the key of its title.

    Parameters called `umpire`, `tables` and `sheet` are supplied; the rest are asked for. It returns a Value, whose
    fields are shown, and may also write lines through its umpire. One that takes a `sheet` returns the changed sheet.
    """

    def __init__(self, function: Callable[..., Value]) -> None:
        self.function, self.key = function, function.__name__
        hints = get_type_hints(function, include_extras=True)
        parameters = inspect.signature(function).parameters
        self.supplied = [name for name in parameters if name in _SUPPLIED]
        asked: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in parameters.items()
            if name not in _SUPPLIED
        }
        title = function.__module__.split(".")[2].title().replace("_", "") + self.key.title().replace("_", "")
        self.Question: type[Value] = create_model(f"{title}Question", __base__=Value, **asked)
        self.Answer: type[Value] = hints["return"]

    def __call__(self, question: Value, **supplied: Any) -> Value:
        return self.function(**dict(question), **{name: supplied[name] for name in self.supplied})


@dataclass(frozen=True)
class System:
    """It lives in the package named by its key, with its English texts in `words.py`."""

    key: str
    engine: type[AnyEngine]
    own_words: Mapping[str, Text]
    own_glossary: Mapping[str, Meaning]
    functions: Sequence[Callable[..., Value]] = ()
    # The system whose sheets and words it shares.
    built_on: "System | None" = None

    @property
    def home(self) -> "System":
        """The system that its sheets belong to."""
        return self.built_on or self

    @property
    def own_tables(self) -> list[str]:
        inherited = self.built_on.own_tables if self.built_on else []
        return [name for name in self.engine.kinds.tables.model_fields if name not in inherited]

    @cached_property
    def calculators(self) -> dict[str, Calculator]:
        return {c.key: c for c in map(Calculator, self.functions) if "sheet" not in c.supplied}

    @cached_property
    def upkeep(self) -> dict[str, Calculator]:
        """What happens to a sheet between fights. `pass_days`, if there is one, can be done to a whole campaign."""
        return {c.key: c for c in map(Calculator, self.functions) if "sheet" in c.supplied}

    @cached_property
    def words(self) -> dict[str, Text]:
        shared = self.built_on.words if self.built_on else SHARED_WORDS
        return {**shared, **self.own_words}

    @cached_property
    def glossary(self) -> dict[str, Meaning]:
        inherited = self.built_on.glossary if self.built_on else {}
        glossary = dict(self.own_glossary)
        for term, meaning in inherited.items():
            glossary.setdefault(term, meaning)
        return glossary

    @cached_property
    def terms(self) -> dict[str, str]:
        """For a key of its words, the entry of the glossary that explains it."""
        terms = {}
        for term, meaning in self.glossary.items():
            terms.update(dict.fromkeys(meaning.keys, term))
        return terms
