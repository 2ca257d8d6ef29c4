"""The figures for a war over all 64 provinces."""

from random import Random
from statistics import median

from armybuilder.armies import access
from campaigns.war.rules.maps import japan

from ..armies import large_army
from ..clients import ok
from ..club import Club
from . import scenes
from .figures import in_f, row
from .timing import Browser, queries, seconds


def _give_orders(players, chance):
    for player in players:
        allowed = ok(player.get(f"armies/{player.id}/orders/"))["may_order"]
        ok(player.act("orders", {"provinces": chance.sample(allowed, min(3, len(allowed)))}))


def _war(armies, rounds, homes):
    """The armies that get no home join after the deal."""
    club, chance = Club(rewards={"loss": 5, "koku": 1}), Random(1)
    players = [club.join(f"Войско {number}", large_army(11, 5)) for number in range(homes)]
    ok(club.post("map", {"provinces": [province.key for province in japan().provinces]}))
    players += [club.join(f"Войско {number}", large_army(11, 5)) for number in range(homes, armies)]
    for number in range(4):
        ok(club.post("teams", {"name": str(number), "armies": [player.id for player in players[number::4]]}))
    for number in range(rounds):
        _give_orders(players, chance)
        round_ = ok(club.post("rounds", {"pairing": "map"}))
        ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
        for battle in round_["battles"] if number < rounds - 1 or homes < armies else ():
            result = {"winner": chance.randrange(2), "date": "2026-01-01"}
            ok(club.organiser.post(f"battles/{battle['id']}/record/", result))
    _give_orders(players, chance)
    return club, players


def map_page():
    club, players = _war(16, 20, homes=16)
    path = f"/campaigns/{club.id}/map/"
    for name, person in (("A player's", players[0]), ("The organiser's", club.organiser)):
        browser = Browser(person.user)
        in_f(f"{name} map, 64 provinces and 20 rounds", lambda browser=browser: browser.send(path), 15)
        count = queries(lambda browser=browser: browser.send(path))
        row("Its queries", str(count), "15", count <= 15)
    player, army = Browser(players[0].user), players[0].id
    in_f("The first after a change", lambda: player.send(path), 60, 20, before=lambda: access.lock_circle(club.id))
    time = seconds(player.send, f"/campaigns/{club.id}/map.png")
    row("The map as a picture", f"{time:.2f} s", "3 s", time < 3)
    edits = scenes.resizing(players[0].user, army)
    in_f("One edit in that war", lambda: player.edit(army, next(edits)), 15)


def map_pairing():
    club, _players = _war(64, 3, homes=24)
    times = []
    for _ in range(3):
        rounds = []
        times.append(seconds(lambda rounds=rounds: rounds.append(ok(club.post("rounds", {"pairing": "map"})))))
        assert club.organiser.delete(f"rounds/{rounds[0]['id']}/").status_code == 204
    row("Pairing 64 armies by the map, with claims", f"{median(times):.2f} s", "1 s", median(times) < 1)


ALL = (map_page, map_pairing)
