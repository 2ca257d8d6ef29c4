"""What keeps a plan from being deployed or sealed (B1, B3, B4)."""

from collections.abc import Iterator

from armybuilder.rules.army import Army, Character
from armybuilder.rules.report import Problem, problem, subject_of
from armybuilder.rules.scenarios import Terms

from .field_value import field_value
from .plan import Plan


def command_penalty(army: Army, character: Character) -> int | None:
    """A16. None if he may not command."""
    return army.rules.office[character.post].command if character.post else None


def may_advise(army: Army, character: Character) -> bool:
    return character.post is not None and army.rules.office[character.post].adviser


def _check_units(army: Army, plan: Plan, terms: Terms, camp_only: bool) -> Iterator[Problem]:
    marching = [unit for unit in army.units if plan.placing_of(unit).place != "camp"]
    if camp_only and not marching:
        yield problem("all_in_camp", rule="B3")
    if not camp_only and not plan.units_in(army, "first"):
        yield problem("no_first_line", rule="B4")
    for unit in marching:
        if unit.troop in terms.barred:
            yield problem("may_not_march", subject_of(unit), rule="B1", name=unit.tag, troop=unit.troop)
    for unit in plan.units_in(army, "camp"):
        if unit.number == plan.general_leads:
            yield problem("general_in_camp", subject_of(unit), rule="B4", name=unit.tag)


def _check_staff(army: Army, plan: Plan) -> Iterator[Problem]:
    on_the_field = plan.on_the_field(army)
    for character in army.characters:
        commands, advises = character.id == plan.commander, character.id in plan.advisers
        subject, name = subject_of(character), character.tag
        if character not in on_the_field:
            if commands or advises:
                yield problem("officer_not_on_field", subject, rule="B4", name=name)
            continue
        if commands and command_penalty(army, character) is None:
            yield problem("commander_barred", subject, rule="B4", name=name)
        if advises and not may_advise(army, character):
            yield problem("adviser_barred", subject, rule="B4", name=name)


def check_plan(army: Army, plan: Plan, terms: Terms, camp_only: bool = False) -> list[Problem]:
    problems = []
    value = field_value(army, plan)
    if terms.field_limit is not None and value > terms.field_limit:
        over = value - terms.field_limit
        problems.append(problem("over_field_limit", rule="B3", value=value, limit=terms.field_limit, over=over))
    return [*problems, *_check_units(army, plan, terms, camp_only), *_check_staff(army, plan)]
