"""Army files to start a test from, as plain data."""

import json
from pathlib import Path

from armybuilder.rules.references import read_army
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import standard

FILES = Path(__file__).parent / "files"
STATS = ("command", "tactics", "swordsmanship", "valour", "cunning", "vigour")


def unit(number, troop="cavalry", figures=10, part="core", **more):
    return {"number": number, "name": f"U{number}", "part": part, "troop": troop, "figures": figures, **more}


def rolled(values=(4, 2, 3, 1, 0, 2), traits=(), **more):
    return {"characteristics": dict(zip(STATS, values, strict=True)), "traits": list(traits), **more}


def character(id, office="samurai_daisho", part="core", **more):
    return {"id": id, "name": id.title(), "part": part, "office": office, "rolled": rolled(), **more}


def base():
    troops = ("ashigaru_spear", "ashigaru_bow", "samurai_spear", "samurai_bow")
    return [unit(number, troop, 20, "base") for number, troop in enumerate(troops, 1)]


def army_file(*units, clan="uchida", **more):
    """A full Base, and what is given."""
    return {"format": "armybuilder/1", "name": "Test army", "clan": clan, "units": [*base(), *units], **more}


def played(file, fallen=()):
    """The same roster, one battle later."""
    roster = {key: file[key] for key in ("units", "characters", "works") if key in file}
    return json.loads(json.dumps({**file, "battles": [*file.get("battles", []), {**roster, "fallen": list(fallen)}]}))


def large_army(units=20, characters=8, clan="hayashi"):
    troops = ("ashigaru_bow", "ashigaru_spear")
    offices = [office.key for office in standard().offices]
    return army_file(
        *(
            unit(n, troops[n % 2], 10, "core" if n % 4 else "reinforcement", name=f"Отряд {n}", upgrades=["morale"])
            for n in range(5, units + 1)
        ),
        clan=clan,
        name="Большое войско",
        characters=[
            character(
                f"c{n}", offices[min(n, 7)], name=f"Нобунага {n}", leads=n + 5, rolled=rolled(traits=["calm", "pious"])
            )
            for n in range(characters)
        ],
        works={"core": {"saku": 4}, "reinforcement": {"tate": 4}},
    )


def red_maple():
    return json.loads((FILES / "red-maple-battle-3.json").read_bytes())


def worked_cases():
    return [json.loads(line) for line in (FILES / "worked-armies.jsonl").read_text("utf-8").splitlines()]


def standard_rules():
    return standard().model_dump(mode="json")


def report_of(file):
    return review(read_army(file))


def problems_of(file):
    return {(problem.code, problem.subject) for problem in report_of(file).problems}
