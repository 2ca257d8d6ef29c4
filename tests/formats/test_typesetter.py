"""A PDF that is too much for its worker is an error message, and the next one is made as usual."""

import pytest

from armybuilder.formats import pdf
from armybuilder.formats.typesetter import Typesetter

from ..armies import large_army
from ..clients import error, ok, pdf_pages


@pytest.fixture
def bounded(monkeypatch):
    made = []

    def use(**bounds):
        made.append(Typesetter(**bounds))
        monkeypatch.setattr(pdf, "_typesetter", made[-1])
        return made[-1]

    yield use
    for typesetter in made:
        typesetter.stop()


@pytest.mark.parametrize("bound", [{"seconds": 0.001}, {"memory": 30 * 1024**2}])
def test_past_a_bound_it_is_refused(api, bounded, bound):
    army = ok(api.post("armies/", large_army(units=200)))["id"]
    bounded(**bound)
    assert error(api.get(f"armies/{army}/export.pdf")) == (413, "pdf_too_large")


def test_a_worker_that_died_is_replaced(api, army, bounded):
    typesetter = bounded()
    first = api.get(f"armies/{army}/export.pdf").content
    typesetter._worker.kill()
    typesetter._worker.wait()
    assert pdf_pages(api.get(f"armies/{army}/export.pdf").content) == pdf_pages(first)


def test_whoever_waits_too_long_for_a_turn_is_asked_to_come_back(api, army, bounded):
    with bounded(patience=0)._turn:
        response = api.get(f"armies/{army}/export.pdf")
    assert (error(response), response["Retry-After"]) == ((503, "pdf_busy"), "5")


def test_a_round_set_in_parts_has_the_same_pages(club, monkeypatch):
    for number in range(4):
        club.join(f"Army {number}")
    path = f"rounds/{ok(club.post('rounds', {'pairing': 'swiss'}))['id']}/papers.pdf"
    whole = pdf_pages(club.organiser.get(path).content)
    monkeypatch.setattr("campaigns.round_papers._SHEETS_IN_A_PART", 3)
    assert pdf_pages(club.organiser.get(path).content) == whole
    assert len(whole) == 6
