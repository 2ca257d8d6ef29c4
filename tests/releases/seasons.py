"""A war on an organiser's own map, its story and its channels, and the season after it."""

import io
from time import sleep

from PIL import Image

from ..armies import army_file, character, unit
from ..stand_in import reply

EVENING = "2999-03-01T18:00:00Z"


def jpeg(size=(60, 40)):
    output = io.BytesIO()
    Image.new("RGB", size, "teal").save(output, "JPEG")
    return output.getvalue()


def draw_the_map(server, master, campaign, armies):
    server.upload(f"{campaign}map/picture/", jpeg((400, 300)), master)
    keys = ["ina", "kiso", "suwa", "hida", "ena", "iida"]
    provinces = []
    for place, key in enumerate(keys):
        provinces.append({"key": key, "name": key, "at": [50 + 50 * place, 100], "roads": keys[:place], "koku": 2})
    server.ok(f"{campaign}map/drawing/", {"provinces": provinces}, master, "PUT")
    server.ok(f"{campaign}map/", {"homes": dict(zip(armies, keys, strict=False))}, master)


def channels(server, far_end, master, campaign):
    server.ok(f"{campaign}channels/", {"kind": "telegram", "url": "-1560", "time_zone": "Europe/Moscow"}, master)
    server.ok("accounts/me/channels/", {"kind": "telegram"}, master)
    webhook = server.ok(f"{campaign}channels/", {"kind": "webhook", "url": far_end.url}, master)["id"]
    # Its test is still waiting when the site stops.
    far_end.script = [reply(429, Retry_After=86400)]
    server.ok(f"channels/{webhook}/test/", {}, master)
    far_end.wait_for(lambda calls: calls)


def first_battle(server, tokens, armies, campaign):
    """The organiser plays, against the first of the others."""
    master = tokens[0]
    written = {"name": "Рассвет", "briefing": "Fog", "objectives": [{"text": "Live", "points": 1}]}
    scenario = server.ok(f"{campaign}scenarios/", written, master)["id"]
    server.upload(f"{campaign}scenarios/{scenario}/picture/", jpeg(), master)
    for token, army in zip(tokens, armies, strict=True):
        server.ok(f"armies/{army}/orders/", {"provinces": ["ena"]}, token)
    server.ok(f"{campaign}orders/deadline/", {"deadline": EVENING}, master)
    round_ = f"rounds/{server.ok(f'{campaign}rounds/', {}, master)['id']}/"
    server.ok(f"{round_}details/", {"scenario": scenario, "starts": EVENING, "tables": True, "last": True}, master)
    server.ok(f"{round_}publish/", {}, master)
    battle = f"battles/{server.ok(f'{campaign}battles/', {'sides': [[armies[0]], [armies[1]]]}, master)['id']}/"
    server.ok(f"{battle}details/", {"name": "Ford", "claims": ["ena", "iida"], "starts": EVENING}, master)
    idle = server.ok(f"{campaign}kept/", {"player": "Idle", "clan": "kawaguchi"}, master)["army"]
    server.ok(f"{round_}bye/", {"army": idle}, master)
    server.ok(f"{battle}times/", {"times": ["2999-03-02T18:00:00Z"]}, tokens[1])
    for token, army in zip(tokens[:2], armies, strict=False):
        server.ok(f"armies/{army}/submit/", {}, token)
    server.ok(f"{battle}start/", {}, master)
    for token, army in zip(tokens[:2], armies, strict=False):
        server.ok(f"{battle}plans/{army}/", {"units": {"1": {"place": "first"}}, "orders": "Hold"}, token, "PUT")
        server.ok(f"{battle}plans/{army}/deploy/", {}, token)
    server.ok(f"{battle}plans/{armies[1]}/open/", {}, master)
    server.ok(f"{battle}result/", {"winner": 0, "objectives": [[0], []]}, master)
    return battle


def with_a_camp_only(server, tokens, armies, campaign):
    master = tokens[0]
    server.ok(f"{campaign}settings/", {"plans": False}, master)
    battle = f"battles/{server.ok(f'{campaign}battles/', {'sides': [[armies[1]], [armies[2]]]}, master)['id']}/"
    limited = {"name": "Night", "attacker": {"field_limit": 500}, "defender": {"field_limit": 500}}
    server.ok(f"{battle}details/", {"scenario": server.ok(f"{campaign}scenarios/", limited, master)["id"]}, master)
    for token, army in zip(tokens[1:], armies[1:], strict=True):
        server.ok(f"armies/{army}/submit/", {}, token)
    server.ok(f"{battle}start/", {}, master)
    server.ok(f"{battle}plans/{armies[1]}/deploy/", {}, tokens[1])
    server.ok(f"{battle}result/", {"winner": None}, master)


def two_seasons(server, far_end):
    tokens = [server.sign_up(name) for name in ("Сэнсэй", "hana", "goro")]
    master, player, _ = tokens
    founded = server.ok("campaigns/", {"name": "Ина", "kind": "war"}, master)
    campaign, armies = f"campaigns/{founded['id']}/", []
    for number, token in enumerate(tokens):
        file = army_file(unit(5), name=f"Host {number}", characters=[character("aki")])
        armies.append(server.ok("armies/", file, token)["id"])
        server.ok(f"{campaign}entries/", {"invite": founded["invite"], "army": armies[-1]}, token)
        server.ok(f"armies/{armies[-1]}/edits/", {"op": "roll", "character": "aki"}, token)
    server.ok(f"{campaign}teams/", {"name": "East", "armies": armies[1:]}, master)
    server.ok(f"armies/{armies[1]}/show-team/", {}, player)
    server.ok("accounts/me/collection/", {"troops": {"cavalry": 12}}, player, "PUT")
    server.ok("accounts/me/calendar/", {}, player)
    channels(server, far_end, master, campaign)
    battle = f"battles/{server.ok(f'{campaign}battles/', {'sides': [[armies[0]], [armies[2]]]}, master)['id']}/"
    server.ok(f"{battle}forfeit/", {"winner": 0}, master)
    draw_the_map(server, master, campaign, armies)
    settings = {"rank_by_koku": True, "rewards": {"win": 2, "koku": 1}, "scouting": {"needed": 4}}
    server.ok(f"{campaign}settings/", settings, master)
    battle = first_battle(server, tokens, armies, campaign)
    with_a_camp_only(server, tokens, armies, campaign)
    server.ok(f"{campaign}map/cessions/", {"army": armies[2], "home": "hida", "reason": "A new seat"}, master)
    server.ok(f"{campaign}gifts/", {"armies": [armies[2]], "points": 1.5, "reason": "Rice"}, master)
    server.ok(f"{battle}reports/{armies[1]}/", {"text": "We *held*", "honour": "character:aki"}, player, "PUT")
    server.upload(f"{battle}photos/", jpeg(), player, caption="The ford")
    public = server.ok(f"{campaign}front/", {"listed": True}, master)["public"]
    server.ok(f"public/{public}/ask/", {"message": "May I?"}, server.sign_up("asker"))

    kept = server.ok(f"{campaign}kept/", {"player": "Guest", "clan": "hayashi"}, master)["army"]
    last = f"battles/{server.ok(f'{campaign}battles/', {'sides': [[kept], [armies[2]]]}, master)['id']}/"
    server.ok(f"{last}record/", {"winner": 0, "date": "2026-01-01"}, master)
    server.ok(f"{last}reports/{kept}/", {"text": "For a guest"}, master, "PUT")
    server.ok(f"{campaign}end/", {}, master)
    following = server.ok(f"{campaign}next/", {"name": "Ина 2", "veterans": True}, master)
    entry = {"invite": following["invite"], "veterans": ["aki"]}
    veteran = server.ok(f"campaigns/{following['id']}/entries/", entry, player)["army"]
    # For the notices of the last steps.
    sleep(3)

    parts = ("", "entries/", "rounds/", "standings/", "chronicle/", "map/", "teams/", "gifts/", "scenarios/", "story/")
    asked = [(master, campaign + part) for part in parts]
    asked += [(player, battle + part) for part in ("", f"plans/{armies[1]}/", "reports/", "photos/")]
    asked += [(player, f"accounts/me/{part}/") for part in ("collection", "seasons")]
    return [*asked, (player, f"armies/{veteran}/history/"), (master, f"campaigns/{following['id']}/map/")]
