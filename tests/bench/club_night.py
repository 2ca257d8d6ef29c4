"""Many players on the default server, over loopback. It stops by itself."""

import os
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

import psutil

from armybuilder.notices import following
from armybuilder.notices.models import PendingChange

from ..servers import Server
from . import scenes
from .timing import CSRF, Browser, edit_body, seen_on

EDITORS, EDIT_EVERY, SECONDS = 60, 3, 60
# As the pages ask.
BOARD_EVERY, BATTLE_EVERY, PAGES_OF_EACH = 15, 4, 100


def start_server():
    # The scenes were played with no server, which would otherwise begin by catching up with all of them.
    while PendingChange.objects.exists():
        following.follow_changed()
    return Server({name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"})


def resident(server):
    return psutil.Process(server.process.pid).memory_info().rss


class Phone:
    def __init__(self, server, user):
        self.link = HTTPConnection("127.0.0.1", server.port, timeout=300)
        self.headers = {
            "Cookie": Browser(user).cookie,
            "X-CSRFToken": CSRF,
            "Accept-Language": "ru",
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def send(self, path, body=None, **headers):
        self.link.request("GET" if body is None else "POST", path, body, self.headers | headers)
        response = self.link.getresponse()
        self.content = response.read()
        return response.status


def _editor(server, player):
    phone, edits = Phone(server, player.user), scenes.resizing(player.user, player.id)
    phone.send(f"/armies/{player.id}/")
    return EDIT_EVERY, lambda: phone.send(f"/armies/{player.id}/edit/", edit_body(next(edits))) == 200


def _waiting_page(server, player, path, every):
    phone = Phone(server, player.user)
    phone.send(path)
    asking = f"{path}?seen={seen_on(phone.content)}"
    return every, lambda: phone.send(asking) == 204


def run(season):
    """The number of requests and of errors, the time within which 95% of edits came, and the server's memory."""
    battle_of = {}
    for battle in season.round["battles"]:
        for (fighter,) in battle["sides"]:
            battle_of[fighter["army"]] = battle["id"]
    waiting = season.players[EDITORS : EDITORS + PAGES_OF_EACH]
    for player in waiting:
        player.act("submit")
    with start_server() as server:
        phones = [_editor(server, player) for player in season.players[:EDITORS]]
        for player in waiting:
            phones.append(_waiting_page(server, player, f"/campaigns/{season.club.id}/", BOARD_EVERY))
            phones.append(_waiting_page(server, player, f"/battles/{battle_of[player.id]}/", BATTLE_EVERY))
        chance, start = Random(1), perf_counter() + 2
        offsets = [chance.uniform(0, every) for every, _request in phones]

        def keep_asking(phone, offset):
            every, request = phone
            results = []
            for number in range(SECONDS // every):
                # Timed from when it was due, so that a slow answer does not hide the wait behind it.
                due = start + offset + number * every
                sleep(max(due - perf_counter(), 0))
                results.append((request(), perf_counter() - due))
            return results

        with ThreadPoolExecutor(len(phones)) as pool:
            results = list(pool.map(keep_asking, phones, offsets))
        memory = resident(server)
    edits = [time for own in results[:EDITORS] for _good, time in own]
    errors = sum(not good for own in results for good, _time in own)
    return sum(map(len, results)), errors, quantiles(edits, n=20)[-1], memory
