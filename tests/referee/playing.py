"""Driving any engine, and what must hold for all of them."""

import copy
import re
from random import Random
from string import Formatter
from typing import Literal, get_args, get_origin

from django.utils import translation
from pydantic import BaseModel, TypeAdapter

from battles.encounters.wording import Voice
from battles.referee.engine import Fighter
from battles.referee.umpire import Line, Umpire

MOST_STEPS = 5000


def engine_of(system, *sheets, sides=None, tables=None, **conditions):
    """The sheets go to the two sides in turn."""
    kinds = system.engine.kinds
    fighters = [Fighter(sides[n] if sides else n % 2, sheet) for n, sheet in enumerate(sheets)]
    return system.engine(fighters, tables or kinds.tables(), kinds.conditions(**conditions), Umpire(Random(0)))


def step(engine, do, *faces, **fields):
    """Takes an action with exactly these dice, and returns the lines that it wrote."""
    engine.umpire = Umpire(None, faces)
    engine.take(engine.kinds.action(do=do, **fields))
    engine.umpire.require_all_used()
    return engine.umpire.lines


def steps_while(going_on):
    """A `while` loop that fails where it would hang."""
    for number in range(MOST_STEPS):
        if not going_on():
            return
        yield number
    raise AssertionError("it does not end")


def play_until_decided(engine):
    """Each automatic action is checked as a player's would be."""
    for _ in steps_while(lambda: not engine.ending()):
        engine.take(engine.automatic())
    return engine.ending()


def play_out(engine):
    """Through the aftermath too."""
    for _ in steps_while(engine.unfinished):
        engine.perform(engine.automatic())
    return engine.play_out()


def rolls(lines):
    return [line.roll for line in lines if line.roll]


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def in_each_language(system, key):
    texts = []
    for language in ("en", "ru", "fr"):
        with translation.override(language):
            texts.append(Voice(system).word(key))
    return texts


def assert_worded(system, line):
    given = {*line.values, *line.terms, *(name for name in ("who", "other", "side") if getattr(line, name) is not None)}
    assert placeholders(system.words[line.code].english) <= given, line
    names = [*line.terms.values(), *(name for name, _value in (line.roll.terms if line.roll else ()))]
    assert [name for name in names if name not in system.words] == []


def keys_in(kind):
    """Each field and choice of a type needs a word, since its form is made from it."""
    if get_origin(kind) is Literal:
        yield from (choice for choice in get_args(kind) if isinstance(choice, str))
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield name
            yield from keys_in(field.annotation)
    else:
        for inner in get_args(kind):
            yield from keys_in(inner)


def assert_words_are_whole(system):
    calculators = [*system.calculators.values(), *system.upkeep.values()]
    kinds = [*system.engine.kinds[:3], *(kind for c in calculators for kind in (c.Question, c.Answer))]
    needed = {"title", "about", *system.engine.adjustable, *(c.key for c in calculators)}
    assert sorted(needed.union(*map(keys_in, kinds)) - set(system.words)) == []
    for key in system.words:
        texts = in_each_language(system, key)
        assert (len(texts), all(texts), len({frozenset(placeholders(text)) for text in texts})) == (3, True, 1), key
        assert not re.search("[а-я]", texts[0] + texts[2]), key


def play_at_random(system, engine, seed, steps=60):
    """Takes random offers, then plays on automatically. Every step must replay from its stored state and its dice."""
    chance, adapter = Random(seed), TypeAdapter(engine.kinds.state)

    def take(action):
        before = adapter.dump_json(engine.state)
        engine.umpire = Umpire(chance)
        engine.take(action)
        umpire = Umpire(None, engine.umpire.faces)
        again = type(engine)(engine.fighters, engine.tables, engine.conditions, umpire, adapter.validate_json(before))
        again.take(type(action).model_validate_json(action.model_dump_json()))
        assert (again.state, umpire.lines) == (engine.state, engine.umpire.lines)
        assert umpire.lines, action
        return umpire.lines

    for number in range(MOST_STEPS):
        before, options = copy.deepcopy(engine.state), engine.options()
        offers = list(engine.offers({option.name: chance.choice(option.choices[:3])[0] for option in options}))
        said = [shown for option in options for _value, shown in option.choices if isinstance(shown, Line)]
        said += [line for who in range(len(engine.fighters)) for line in engine.status(who)]
        said += [
            *engine.side_status(0),
            *(offer.label for offer in offers),
            *(Line(o.name, side=o.side) for o in options),
        ]
        assert all(offer.chance is None or 0 <= offer.chance <= 1 for offer in offers)
        assert engine.state == before
        if engine.ending():
            for line in (*said, engine.headline()):
                assert_worded(system, line)
            return engine.ending()
        assert list(engine.offers({})), "nothing is offered"
        said.append(engine.headline())
        if engine.adjustable and number < steps and chance.random() < 0.03:
            name, (least, most) = chance.choice(sorted(engine.adjustable.items()))
            engine.adjust(chance.randrange(len(engine.fighters)), name, chance.randint(least, min(most, least + 60)))
        else:
            said += take(chance.choice(offers).action if offers and number < steps else engine.automatic())
        for line in said:
            assert_worded(system, line)
    raise AssertionError("it does not end")
