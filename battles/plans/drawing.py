"""A plan as a picture of the field, with what each officer does in it: for its pages and for paper."""

from typing import Any

from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.rules.army import Army, Character, Unit
from armybuilder.rules.ruleset import offered
from armybuilder.wording.terms import label, language, office_label, office_powers, points, signed

from .plan_states import PlanState
from .rules.checks import command_penalty, may_advise
from .rules.field_value import character_value, unit_value
from .rules.plan import LINES, REAR, WINGS, Place, Placing, Wing, works_of
from .rules.scouting import CHIEF_OF_SCOUTS
from .schemas import PlanShape
from .wording import PLACES, WING_NAMES

_GUARD = "hatamoto_gashira"
_STANDARD_BEARER = "o_umajirushi_mochi"


def _unit(army: Army, plan: PlanShape, unit: Unit) -> dict[str, Any]:
    leaders = [one.tag for one in plan.on_the_field(army) if plan.unit_led_by(army, one) == unit]
    if plan.general_leads == unit.number:
        leaders.insert(0, general_name(army))
    return {
        "number": unit.number,
        "name": unit.name,
        "tag": unit.tag,
        "troop": unit.troop,
        "troop_name": label(army.rules.troop[unit.troop]),
        "figures": unit.figures,
        "value": points(unit_value(army, unit)),
        "leaders": ", ".join(leaders),
        "orders": plan.unit_orders.get(str(unit.number), ""),
    }


def _place_name(place: Place, wing: Wing | None) -> str:
    return f"{PLACES[place]} · {WING_NAMES[wing]}" if wing else str(PLACES[place])


def _cell(army: Army, plan: PlanShape, place: Place, wing: Wing | None = None) -> dict[str, Any]:
    fixed = plan.status == "sealed" or (plan.status == "deployed" and place in ("first", "camp"))
    return {
        "id": f"{place}-{wing}" if wing else place,
        "place": place,
        "wing": wing or "",
        "title": WING_NAMES[wing] if wing else PLACES[place],
        "name": _place_name(place, wing),
        "fixed": fixed,
        "units": [_unit(army, plan, unit) for unit in plan.units_in(army, place, wing)],
    }


def _rows(army: Army, plan: PlanShape) -> list[dict[str, Any]]:
    # In a small battle it holds most of the army, so it has a row to itself.
    camp = {"title": "", "cells": [_cell(army, plan, "camp")]}
    if plan.asked == "camp":
        marching = [_unit(army, plan, unit) for unit in army.units if plan.placing_of(unit).place != "camp"]
        field = _cell(army, plan, "reserve") | {"title": _("Marches"), "name": _("Marches"), "units": marching}
        return [{"title": "", "cells": [field]}, camp]
    rows = []
    for line in LINES:
        rows.append({"title": PLACES[line], "cells": [_cell(army, plan, line, wing) for wing in WINGS]})
    return [*rows, {"title": "", "cells": [_cell(army, plan, place) for place in REAR]}, camp]


def _scouts(army: Army, plan: PlanShape) -> dict[str, Any] | None:
    if not plan.scouting:
        return None
    seen, cells = plan.scouting.seen, []
    # The armies face each other, so their right stands opposite our left.
    titles = {"right": _("Their right"), "centre": _("Their centre"), "left": _("Their left")}
    for wing, title in titles.items():
        units = []
        for unit in seen or ():
            if unit.wing == wing:
                name = label(army.rules.troop[unit.troop])
                units.append({"troop": unit.troop, "troop_name": name, "figures": unit.figures})
        cells.append({"title": title, "units": units})
    roll = _("rolled {die}, needed {needed}").format(die=plan.scouting.die, needed=plan.scouting.needed)
    return {"roll": roll, "saw": seen is not None, "cells": cells}


def general_name(army: Army) -> str:
    return army.general.strip() or _("The general")


def _work_of_office(army: Army, plan: PlanShape, character: Character) -> str:
    if character.post == CHIEF_OF_SCOUTS and plan.asked == "plan":
        return _("Leads the scouts, who need {needed} or more.").format(needed=plan.scouts_need)
    if character.post == _GUARD and plan.unit_led_by(army, character):
        return _("Is away from the headquarters, and so does not guard it.")
    if character.post == _GUARD:
        return _("Guards the headquarters.")
    if character.post == _STANDARD_BEARER and not plan.general_leads:
        return _("Gives no bonus, since the general leads no unit.")
    return army.rules.office[character.post].effect.read(language()) if character.post else ""


def _duties(army: Army, plan: PlanShape, character: Character) -> str:
    if character.id in plan.camp_characters:
        return _("Stays in camp.")
    unit = plan.unit_led_by(army, character)
    duties = [_("With {unit}.").format(unit=unit.tag) if unit else _("At headquarters.")]
    if character.id == plan.commander:
        duties.append(_("Commands for the general."))
    if character.id in plan.advisers:
        duties.append(_("Advises."))
    return " ".join(filter(None, [*duties, _work_of_office(army, plan, character)]))


def _officer(army: Army, plan: PlanShape, character: Character) -> dict[str, Any]:
    return {
        "id": character.id,
        # An id is any text, so it cannot name an element as it is.
        "row": digest(character.id)[:10],
        "name": character.tag,
        "office": office_label(army.rules, character.office),
        "duties": _duties(army, plan, character),
        "value": points(character_value(army, character)) if character.fielded else "0",
        "fielded": character.fielded,
        "in_camp": character.id in plan.camp_characters,
        "advises": character.id in plan.advisers,
        "may_advise": may_advise(army, character),
    }


def commander_name(army: Army, character: Character) -> str:
    name = f"{character.tag}, {office_label(army.rules, character.office)}"
    penalty = command_penalty(army, character)
    return f"{name} ({signed(penalty)})" if penalty else name


def _vacancies(plan_state: PlanState) -> list[tuple[str, str]]:
    """Each office that nobody holds, and what its holder would have done."""
    army, values = plan_state.army, plan_state.scouting_values
    held = {character.post for character in army.characters}
    vacancies = []
    for office in offered(army.rules.offices):
        if office.key in held:
            continue
        powers = office_powers(army.rules, office)
        if office.key == CHIEF_OF_SCOUTS:
            text = _("With one, the scouts would need {needed} or more.")
            powers = f"{text.format(needed=max(values.needed - values.chief, 1))} {powers}"
        vacancies.append((label(office), powers))
    return vacancies


def _works(army: Army, plan: PlanShape) -> list[dict[str, Any]]:
    works = []
    for key, pieces in works_of(army).items():
        work, in_camp = army.rules.work[key], plan.camp_works.get(key, 0)
        works.append(
            {"key": key, "name": label(work), "pieces": pieces, "in_camp": in_camp, "value": points(work.price)}
        )
    return works


def draw(plan_state: PlanState, plan: PlanShape) -> dict[str, Any]:
    """Of the plan, it reads only `plan`, which holds what its viewer may see."""
    army = plan_state.army
    commander = general_name(army)
    staff = []
    for character in army.characters:
        if character.id == plan.commander:
            commander = commander_name(army, character)
        # One who has gone into reserve since must still be shown, to be relieved of his duty.
        if character.fielded or character.id in plan.advisers:
            staff.append(_officer(army, plan, character))
    value = points(plan.field_value)
    enemy = plan_state.battle_state.sides[1 - plan_state.row.side]
    return {
        "name": plan_state.army_state.name,
        "rows": _rows(army, plan),
        "units": [_unit(army, plan, unit) for unit in army.units],
        "scouts": _scouts(army, plan),
        "enemy_colour": enemy[0].look.colour if enemy else "",
        "commander": commander,
        "staff": staff,
        "vacancies": _vacancies(plan_state),
        "works": _works(army, plan),
        "value": value if plan.field_limit is None else f"{value}/{points(plan.field_limit)}",
    }


def table_groups(plan_state: PlanState, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """B7: the table view's rows, each with its `unit`, by their places in a deployed plan. The camp has none."""
    plan = plan_state.battle_state.deployed_plan(plan_state.army_state)
    if not plan:
        return [{"title": "", "rows": rows}]
    marching = [row for row in rows if plan.placing_of(row["unit"]).place != "camp"]
    if plan_state.camp_only:
        return [{"title": "", "rows": marching}]
    groups = []
    for place in (*LINES, *REAR):
        for wing in WINGS if place in LINES else (None,):
            here = [row for row in marching if plan.placing_of(row["unit"]) == Placing(place=place, wing=wing)]
            if here:
                groups.append({"title": _place_name(place, wing), "rows": here})
    return groups
