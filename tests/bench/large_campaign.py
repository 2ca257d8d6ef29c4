"""The figures for campaigns of 26 and 256 armies after 10 rounds."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import sleep

from armybuilder.armies import access
from armybuilder.notices import following
from campaigns.models import Campaign

from ..clients import ok
from . import club_night, scenes
from .club_night import Phone
from .figures import nothing, row
from .timing import Browser, beside, edit_body, seconds, seen_on

SMALL, LARGE = 26, 256


def _pages(armies):
    club, players, _round = scenes.season(armies)
    ok(club.post("public", {"on": True}))
    token = Campaign.objects.get(pk=club.id).public_token
    ok(players[-1].act("submit"))
    player, organiser = Browser(players[-1].user), Browser(club.organiser.user)
    board = f"/campaigns/{club.id}/"
    asking = f"{board}?seen={seen_on(player.send(board))}"
    return {
        "A waiting page's poll": (2, lambda: player.send(asking, status=204)),
        "A player's front page": (15, lambda: player.send("/")),
        "A player's board": (60, lambda: player.send(board)),
        "The organiser's board": (60, lambda: organiser.send(board)),
        "Standings": (60, lambda: player.send(f"{board}standings/")),
        "Public page": (60, lambda: player.send(f"/public/{token}/")),
        "Chronicle": (60, lambda: player.send(f"{board}chronicle/")),
    }


def campaign_pages():
    small, large = _pages(SMALL), _pages(LARGE)
    for name, (target, page) in large.items():
        first = seconds(page)
        small_time, small_f = beside(small[name][1], nothing, 20)
        time, f = beside(page, nothing, 20)
        growth = (time / f) / (small_time / small_f)
        figure = f"{small_time / small_f:.1f} and {time / f:.1f} F; ×{growth:.1f}; first {first * 1000:.0f} ms"
        row(f"{name}, {SMALL} and {LARGE} armies", figure, f"{target} F; ×3", time / f <= target and growth <= 3)


def polling_after_news():
    club, players, _round = scenes.season(LARGE)
    ok(players[-1].act("submit"))
    player, board = Browser(players[-1].user), f"/campaigns/{club.id}/"
    asking = f"{board}?seen={seen_on(player.send(board))}"
    access.lock_circle(club.id)
    time, f = beside(lambda: player.send(asking, status=204), nothing, 20)
    row("The one poll after a change elsewhere in the campaign", f"{time / f:.1f} F", "15 F", time / f <= 15)


def organising():
    for armies in (SMALL, LARGE):
        club = scenes.season(armies).club
        organiser = Browser(club.organiser.user)
        times = {"Posts": [], "Pairing": [], "Publishing": []}
        for _ in range(3):
            times["Posts"].append(seconds(organiser.send, f"/campaigns/{club.id}/posts/"))
            times["Pairing"].append(seconds(lambda club=club: ok(club.post("rounds", {"pairing": "swiss"}))))
            path = f"rounds/{Campaign.objects.get(pk=club.id).rounds.get(published=False).pk}/"
            times["Publishing"].append(seconds(lambda club=club, path=path: ok(club.organiser.post(f"{path}publish/"))))
            ok(club.organiser.post(f"{path}take-back/"))
            assert club.organiser.delete(path).status_code == 204
        for name, taken in times.items():
            row(f"{name}, {armies} armies", f"{median(taken):.2f} s", "1 s", median(taken) <= 1)


def notices():
    for armies in (SMALL, LARGE):
        club = scenes.season(armies).club
        first = seconds(following.follow, club.id)
        again = median(seconds(following.follow, club.id) for _ in range(5))
        row(
            f"Notices for a new round; after another change, {armies} armies", f"{first:.2f} s; {again:.2f} s", "", True
        )
    following.follow_changed()
    time, f = beside(following.follow_changed, nothing, 20)
    row("Looking for changed campaigns, each second", f"{time * 1000:.1f} ms, {time / f:.1f} F", "", True)


def _while_editing(server, player, work):
    """How long the work took, the longest that an edit took meanwhile, and the server's highest memory."""
    phone, edits = Phone(server, player.user), scenes.resizing(player.user, player.id)
    phone.send(f"/armies/{player.id}/")
    waits, memory = [], []

    def edit():
        assert phone.send(f"/armies/{player.id}/edit/", edit_body(next(edits))) == 200

    edit()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(seconds, work)
        while not job.done():
            waits.append(seconds(edit))
            memory.append(club_night.resident(server))
            sleep(0.1)
    return job.result(), max(waits), max(*memory, club_night.resident(server))


def long_jobs():
    club, players, round_ = scenes.season(LARGE)
    ruleset = club.rules()
    ruleset["troops"][0]["price"] += 1
    change = json.dumps({"ruleset": ruleset, "preview": True})
    with club_night.start_server() as server:
        organiser = Phone(server, club.organiser.user)

        def preview():
            path = f"/api/v1/campaigns/{club.id}/rules/"
            assert organiser.send(path, change, **{"Content-Type": "application/json"}) == 200, organiser.content

        def papers():
            assert organiser.send(f"/rounds/{round_['id']}/papers/") == 200
            assert "file" in json.loads(organiser.content.splitlines()[-1])

        time, wait, _memory = _while_editing(server, players[0], preview)
        row(f"Rule preview, {LARGE} armies", f"{time:.1f} s; an edit took {wait:.2f} s at most", "0.3 s", wait <= 0.3)
        time, _wait, memory = _while_editing(server, players[0], papers)
        row(f"Round PDF, {LARGE} armies", f"{time:.0f} s; server {memory / 1e6:.0f} MB", "250 MB", memory < 250e6)


def load():
    season = scenes.season(LARGE)
    _, f = beside(nothing, nothing)
    count, errors, p95, memory = club_night.run(season)
    figure = f"{errors} errors in {count}; 95% in {p95 / f:.0f} F; {memory / 1e6:.0f} MB"
    holds = not errors and p95 <= 60 * f and memory < 250e6
    row("Club night: 60 players editing, 200 pages waiting", figure, "0; 60 F; 250 MB", holds)


ALL = (campaign_pages, polling_after_news, organising, notices, long_jobs, load)
