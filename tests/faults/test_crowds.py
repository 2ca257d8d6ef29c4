"""Sixteen clients at once, across two processes."""

from collections import Counter

import psutil
import pytest

from ..armies import army_file, character, unit
from ..clients import at_once
from ..servers import Server

CLIENTS = 16


@pytest.fixture
def both(site):
    with Server(site) as one, Server(site) as other:
        yield one, other


def crowd(both, act):
    return at_once(*(lambda n=n: act(both[n % 2], n) for n in range(CLIENTS)))


def test_on_one_army(both):
    token = both[0].sign_up("kenji")
    made = both[0].ok("armies/", army_file(unit(5, figures=0)), token)
    path, add = f"armies/{made['id']}/", {"op": "resize_unit", "unit": made["unit_keys"][4], "by": 1}
    crowd(both, lambda server, n: [server.ok(f"{path}edits/", add, token) for _ in range(10)])
    # Each key is sent twice, once to each process.
    hires = crowd(
        both, lambda server, n: server.ok(f"{path}characters/", {"part": "core"}, token, Idempotency_Key=str(n // 2))
    )
    army = both[1].ok(path, token=token)["army"]
    assert (army["units"][4]["figures"], len(army["characters"]), hires[::2]) == (160, 8, hires[1::2])


def test_no_writer_is_starved(site):
    with Server(site) as server:
        token, served = server.sign_up("kenji"), []

        def write(army):
            while len(served) < 200:
                server.ok(f"armies/{army}/edits/", {"op": "change_army", "set": {"name": str(len(served))}}, token)
                served.append(army)

        armies = [server.ok("armies/", army_file(), token)["id"] for _ in range(8)]
        at_once(*(lambda army=army: write(army) for army in armies))
    # In strict turns each would be in every 8.
    assert min(len(set(served[n : n + 40])) for n in range(160)) == 8


def test_on_one_battle(both):
    first = both[0]
    master, *players = (first.sign_up(name) for name in ("master", "one", "two"))
    founded = first.ok("campaigns/", {"name": "Kiso"}, master)
    campaign = f"campaigns/{founded['id']}/"
    armies = [first.ok("armies/", army_file(characters=[character("aki")]), token)["id"] for token in players]
    for army, token in zip(armies, players, strict=True):
        first.ok(f"{campaign}entries/", {"invite": founded["invite"], "army": army}, token)
        roll = f"armies/{army}/edits/", {"op": "roll", "character": "aki"}, token
        assert Counter(crowd(both, lambda server, n, roll=roll: server.send(*roll)[0])) == {200: 1, 409: CLIENTS - 1}
        first.ok(f"armies/{army}/submit/", {}, token)
    battle = f"battles/{first.ok(f'{campaign}battles/', {'sides': [armies[:1], armies[1:]]}, master)['id']}/"
    people = [master, *players]
    crowd(both, lambda server, n: server.ok(f"{battle}start/", {}, people[n % 3]))
    results = [{"winner": 0, "fallen": fallen} for fallen in ({armies[0]: ["aki"]}, {armies[0]: ["aki"]}, {})]
    crowd(both, lambda server, n: server.ok(f"{battle}result/", results[n % 3], people[n % 3]))
    logged = Counter(event["code"] for event in first.ok(f"{campaign}chronicle/", token=master)["results"])
    assert [logged[code] for code in ("rolled", "started", "won", "fallen")] == [2, 1, 1, 1]
    assert first.ok(f"armies/{armies[0]}/", token=master)["report"]["reinforcement"]["limit"] == 55


def test_the_throttle_holds_across_processes(both):
    guess = {"username": "kenji", "password": "wrong"}
    assert Counter(crowd(both, lambda server, n: server.send("tokens/", guess)[0])) == {401: 5, 429: CLIENTS - 5}


def test_one_command_runs_several_processes(site):
    with Server(site, "--workers", "2") as server:
        token = server.sign_up("kenji")
        crowd((server, server), lambda server, n: server.ok("armies/new/", {"clan": "uchida"}, token))
        assert len(server.ok("armies/", token=token)["results"]) == CLIENTS
        assert len(psutil.Process(server.process.pid).children()) == 2
