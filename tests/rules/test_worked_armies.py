import json

import pytest

from armybuilder.formats.json_file import load_army
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.review import review

from ..armies import worked_cases

CASES = worked_cases()


def cases(kind):
    return pytest.mark.parametrize("case", [c for c in CASES if kind in c], ids=lambda case: case["about"])


@cases("expect")
def test_report(case):
    report = review(load_army(json.dumps(case["army"]).encode())).model_dump(mode="json")
    expected = dict(case["expect"])

    def kinds(problems):
        return sorted((p["code"], p["subject"], p["severity"]) for p in problems)

    assert kinds(report["problems"]) == kinds(expected.pop("problems"))
    assert {key: report[key] for key in expected} == expected


@cases("unreadable")
def test_unreadable(case):
    with pytest.raises(Unreadable) as error:
        load_army(json.dumps(case["army"]).encode())
    assert error.value.faults[0].place.startswith(case["unreadable"])
