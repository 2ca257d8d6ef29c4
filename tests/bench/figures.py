"""Each function prints the figures for one target."""

import base64
import gzip
import io
import json
import re
import zipfile
from collections import Counter
from decimal import Decimal
from functools import partial
from itertools import product
from random import Random

from django.templatetags.static import static

from armybuilder.rules.references import read_army
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import standard
from battles.encounters.starting import NewEncounter, from_scratch
from battles.referee.systems import SYSTEMS
from campaigns.pairing import Field, swiss

from ..armies import army_file, character, large_army, unit
from ..factories import UserFactory, store
from . import scenes
from .timing import Browser, beside, peak_bytes, queries, seconds

OWNER = UserFactory()
BROWSER = Browser(OWNER)


def nothing():
    BROWSER.send("/nothing/")


def row(name, figure, target, holds):
    print(f"{name:<58}{figure:<46}{target:<22}{'holds' if holds else 'MISSED'}", flush=True)


def in_f(name, work, target, runs=60, **options):
    time, f = beside(work, nothing, runs, **options)
    row(name, f"{time / f:.2f} F ({time * 1000:.2f} ms; F {f * 1000:.2f} ms)", f"{target} F", time / f <= target)


def pricing():
    army = read_army(scenes.veteran())
    in_f("Pricing 20 units and 8 characters after 5 battles", lambda: review(army), 0.7, 300)


def editing():
    army = store(OWNER, large_army())
    edits = scenes.resizing(OWNER, army)
    in_f("One edit, with its fragments", lambda: BROWSER.edit(army, next(edits)), 6, 120)
    in_f("Builder page", lambda: BROWSER.send(f"/armies/{army}/"), 12)


def filling():
    for name, file in (("an empty Core", army_file()), ("a large army", large_army() | {"adjustments": {"core": 60}})):
        path = f"/api/v1/armies/{store(OWNER, file)}/fill/"
        body = json.dumps({"budget": "core"}).encode()
        in_f(f"Filling the rest of {name}", partial(BROWSER.send, path, body, kind="application/json"), 50, 20)


def board():
    campaign, organiser, *_ = scenes.campaign(8)
    browser = Browser(organiser)
    in_f("Organiser's board with 8 armies", lambda: browser.send(f"/campaigns/{campaign}/"), 8)


def pdf():
    army = store(OWNER, large_army())
    edits = scenes.resizing(OWNER, army)
    # Typst remembers its layouts, so the roster is changed before each.
    path = f"/armies/{army}/export.pdf"
    in_f("Roster PDF, warm", lambda: BROWSER.send(path), 80, 20, before=lambda: BROWSER.edit(army, next(edits)))

    def roster(units):
        army = store(OWNER, large_army(units))
        edits = scenes.resizing(OWNER, army)
        path = f"/armies/{army}/export.pdf"
        return beside(lambda: BROWSER.send(path), nothing, 5, before=lambda: BROWSER.edit(army, next(edits)))[0]

    small, large = roster(20), roster(200)
    row(
        "Roster PDF, 20 and 200 units",
        f"{small:.2f} and {large:.2f} s; ×{large / small:.1f}",
        "×15",
        large < 15 * small,
    )


def growth():
    def compare(name, small, large):
        slow, quick = beside(large, small, 7)
        counts, memory = (queries(small), queries(large)), peak_bytes(large) / peak_bytes(small)
        figure = f"queries {counts[0]} and {counts[1]}; time ×{slow / quick:.1f}; memory ×{memory:.1f}"
        row(name, figure, "same; ×10; ×10", counts[0] == counts[1] and max(slow / quick, memory) <= 10)

    def builder(*size):
        army = store(OWNER, scenes.veteran(*size))
        return lambda: BROWSER.send(f"/armies/{army}/")

    def campaign_page(path, *size):
        campaign, organiser, army, _keeper = scenes.campaign(*size)
        browser = Browser(organiser)
        return lambda: browser.send(path.format(campaign=campaign, army=army))

    compare("Builder, 20 and 200 units", builder(20, 8, 0), builder(200, 80, 0))
    compare("Builder, 5 and 50 battles", builder(20, 8, 5), builder(20, 8, 50))
    compare("History, 4 and 40 battles", *(campaign_page("/armies/{army}/history/", 2, n) for n in (4, 40)))
    compare("Board, 8 and 80 armies", *(campaign_page("/campaigns/{campaign}/", n) for n in (8, 80)))


def crowded():
    army = store(OWNER, large_army())
    campaign, organiser, *_ = scenes.campaign(8)
    browser = Browser(organiser)
    pages = {
        "front page": lambda: BROWSER.send("/"),
        "My armies": lambda: BROWSER.send("/armies/"),
        "builder": lambda: BROWSER.send(f"/armies/{army}/"),
        "board": lambda: browser.send(f"/campaigns/{campaign}/"),
    }

    def in_units_of_f():
        return {name: (pair := beside(page, nothing, 40))[0] / pair[1] for name, page in pages.items()}

    before = in_units_of_f()
    scenes.crowd(army, 10_000)
    for name, after in in_units_of_f().items():
        row(f"With 10,000 more armies: {name}", f"×{after / before[name]:.2f}", "×1.2", after / before[name] <= 1.2)


def pairing():
    chance, points, met = Random(1), dict.fromkeys(range(256), Decimal(0)), Counter()
    for _ in range(6):
        field = Field(sorted(points, key=points.get, reverse=True), dict(points), Counter(met), Counter())
        for pair in swiss(field):
            met[frozenset(pair)] += 1
            points[chance.choice(pair)] += 3
    in_f("Swiss pairing of 256 armies, round 6", lambda: swiss(field), 500, 3)


def referee():
    def odds(roll):
        return seconds(lambda: BROWSER.send(f"/api/v1/odds/?roll={roll}&target=40"))

    nothing()
    for roll in ("10k10", "10k1", "50d100"):
        cold, warm = odds(roll), sorted(odds(roll) for _ in range(21))[10]
        figure = f"{cold * 1000:.0f} ms cold; {warm * 1000:.0f} ms warm"
        row(f"Odds of {roll}", figure, "1 s; 50 ms", cold <= 1 and warm <= 0.05)
    for system, count in product(SYSTEMS, (2, 40)):
        body = NewEncounter(system=system, fighters=[{"name": str(n), "side": n % 2} for n in range(count)])
        path, answers = f"/api/v1/encounters/{from_scratch(OWNER, body).pk}/forecast/", []
        time = seconds(lambda path=path, answers=answers: answers.append(BROWSER.send(path)))
        found = json.loads(answers[0] if answers[0].startswith(b"{") else gzip.decompress(answers[0]))
        figure = f"{time:.2f} s; {found['runs']} runs; ±{found['margin']:.1%}"
        row(f"Forecast: {system}, {count} fighters", figure, "2 s", time <= 2)


def first_visit():
    page = BROWSER.send(f"/armies/{store(OWNER, large_army())}/")
    files = set(re.findall(r'(?:src|href)="(/static/[^"]+|/manifest[^"]+)"', gzip.decompress(page).decode()))
    # The stylesheet names the troops' icons.
    files |= {static(f"troops/{troop}.svg") for troop in standard().troop}
    size = len(page) + sum(len(BROWSER.send(file)) for file in files)
    row("First visit to the builder", f"{size / 1000:.0f} KB in {len(files) + 1} requests", "100 KB", size <= 100_000)


def limits():
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 500_000_000)
    bodies = {
        "a body of 3 MB": ("validate", b" " * 3_000_000, 413),
        "nesting": ("validate", b"[" * 2_000_000, 400),
        "units": ("validate", army_file(*[unit(5)] * 20_000), 400),
        "a million numbers": ("validate", b'{"units":[' + b"1," * 1_000_000 + b"1]}", 400),
        "unknown keys": ("validate", army_file(**{f"k{n}": 1 for n in range(120_000)}), 400),
        "characters": ("validate", army_file(characters=[character("a")] * 8000), 400),
        "battles": ("validate", army_file(battles=[{}] * 400_000), 400),
        "figures": ("validate", army_file(unit(5, figures=10**30)), 400),
        "a name": ("validate", army_file(name="x" * 2_000_000), 400),
        "a workbook": ("armies/import", {"file": base64.b64encode(bomb.getvalue()).decode()}, 413),
        "a list": ("armies/import", {"text": "Core\n" + "10 cavalry\n" * 150_000}, 400),
    }
    for name, (route, body, status) in bodies.items():
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()

        def refused(route=route, raw=raw, status=status):
            BROWSER.send(f"/api/v1/{route}/", raw, status, "application/json")

        time = seconds(refused)
        row(f"Past the limit: {name}", f"{time * 1000:.0f} ms; {peak_bytes(refused) / 1e6:.0f} MB", "1 s", time < 1)


ALL = (pricing, editing, filling, board, pdf, pairing, referee, first_visit, limits, growth)
