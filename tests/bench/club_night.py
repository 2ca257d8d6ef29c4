"""Many players on the default server, over loopback. It stops by itself."""

import os
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from random import Random
from statistics import quantiles
from time import perf_counter, sleep

import psutil

from ..armies import large_army
from ..factories import UserFactory, store
from ..servers import Server
from . import scenes
from .timing import CSRF, Browser, edit_body

PLAYERS, PAUSE, EDITS = 60, 3, 20


def run():
    chance, players = Random(1), []
    for _ in range(PLAYERS):
        army = store(user := UserFactory(), large_army())
        players.append((Browser(user).cookie, army, scenes.resizing(user, army), chance.uniform(0, PAUSE)))

    with Server({k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}) as server:

        def play(player):
            cookie, army, edits, offset = player
            headers = {"Cookie": cookie, "X-CSRFToken": CSRF, "Accept-Language": "ru", "Accept-Encoding": "gzip"}
            link, results = HTTPConnection("127.0.0.1", server.port, timeout=30), []

            def send(*request):
                link.request(*request, headers={**headers, "Content-Type": "application/x-www-form-urlencoded"})
                response = link.getresponse()
                response.read()
                return response.status

            send("GET", f"/armies/{army}/")
            for number in range(EDITS):
                # Timed from when it was due, so that a slow answer does not hide the wait behind it.
                due = start + offset + number * PAUSE
                sleep(max(due - perf_counter(), 0))
                results.append((send("POST", f"/armies/{army}/edit/", edit_body(next(edits))), perf_counter() - due))
            return results

        start = perf_counter() + PAUSE
        with ThreadPoolExecutor(PLAYERS) as pool:
            results = [result for own in pool.map(play, players) for result in own]
        memory = psutil.Process(server.process.pid).memory_info().rss
    errors = sum(status != 200 for status, _time in results)
    return len(results), errors, quantiles([time for _status, time in results], n=20)[-1], memory
