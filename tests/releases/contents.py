"""One of everything that a site can store, made through its API."""

import re

from ..armies import army_file, character, red_maple, rolled, unit
from .seasons import two_seasons

CHANGED_SHEETS = {
    "mass_battle": {"battle": 7},
    "roll_and_keep": {"weapon": "spear"},
    "fuzion": {"hits_lost": 3},
    "percentile": {"dodge": 75},
}


def referee(server, master, campaign, battle, army):
    """Returns the addresses of what it made: each system's encounters, ended and not, sheets and house values."""
    server.ok(f"{campaign}referee/tables/", {"system": "roll_and_keep", "set": {"targets": {"base": 6}}}, master)
    paths = [f"{campaign}referee/", f"{battle}encounters/", "encounters/"]
    for system, changes in CHANGED_SHEETS.items():
        server.ok(sheets := f"armies/{army}/sheets/{system}/", {"character": "bunzo", "set": changes}, master)
        fighters = [{"name": "Aka", "side": 0}, {"name": "白", "side": 1, "rating": 3}]
        own = server.ok("encounters/", {"system": system, "fighters": fighters}, master)
        server.ok(f"encounters/{own['id']}/steps/", {"action": own["offers"][0]["action"]}, master)
        ended = f"encounters/{server.ok(f'{battle}encounters/', {'system': system}, master)['id']}/"
        for route, body in [("run", {}), ("back", {}), ("run", {"to_the_end": False}), ("declare", {"winner": 0})]:
            server.ok(f"{ended}{route}/", body, master)
        paths += [sheets, f"encounters/{own['id']}/", ended]
    server.ok(f"{ended}accept/", {"as_result": False}, master)
    duel = f"encounters/{server.ok('encounters/', {'system': 'roll_and_keep', 'fighters': fighters}, master)['id']}/"
    opened = server.ok(f"{duel}steps/", {"action": {"do": "initiative"}}, master)
    blow = {"action": opened["offers"][0]["action"], "dice": [1], "roll_rest": True, "modifier": 2}
    for route, body in [("steps", blow), ("overrule", {}), ("adjust", {"who": 0, "name": "wounds", "value": 3})]:
        server.ok(f"{duel}{route}/", body, master)
    return [*paths, duel]


def mishaps(server, master):
    """A second campaign, whose organiser plays and rolls, and in which all that can go wrong has."""
    founded = server.ok("campaigns/", {"name": "Зима", "rulings": {"upgrade_price": "example"}}, master)
    campaign = f"campaigns/{founded['id']}/"
    tokens = [master, *map(server.sign_up, ("Ёри", "kenji", "aya"))]
    server.ok(f"{campaign}settings/", {"organisers_roll": True, "reveal": "start", "scoring": {"win": 2.5}}, master)
    server.ok(f"{campaign}rules/", {"rulings": {"free_office": False}, "reason": "By vote"}, master)
    staff = [character("aki"), character("ren", part="reinforcement")]
    armies = []
    for token in tokens:
        armies.append(army := server.ok("armies/", army_file(clan="maruyama", characters=staff), token)["id"])
        server.ok(f"{campaign}entries/", {"invite": founded["invite"], "army": army}, token)
        server.ok(f"armies/{army}/open/", {}, master)
        for one in staff:
            server.ok(f"armies/{army}/roll/", {"character": one["id"], "rolled": rolled(traits=["calm"])}, master)
    own, swapped, _, asking = (f"armies/{army}/" for army in armies)
    reroll = {"op": "favour_reroll", "character": "aki", "characteristic": "valour"}
    server.ok(f"{own}edits/", reroll, master)
    server.ok(
        f"{swapped}edits/", {"op": "favour_trait", "character": "aki", "trait": "calm", "chosen": "pious"}, tokens[1]
    )
    server.ok(f"{asking}edits/", reroll, tokens[3])

    def battle(one, other, start=False):
        planned = server.ok(f"{campaign}battles/", {"sides": [[armies[one]], [armies[other]]], "place": "Кисо"}, master)
        for side in (one, other) if start else ():
            server.ok(f"armies/{armies[side]}/submit/", {}, tokens[side])
        if start:
            server.ok(f"battles/{planned['id']}/start/", {}, master)
        return f"battles/{planned['id']}/"

    outcome = {"winner": 0, "losses": {armies[0]: {"1": 4}}, "general_fell": {armies[0]: True}}
    server.ok(f"{battle(0, 1, start=True)}result/", outcome, master)
    server.ok(f"{battle(2, 3)}forfeit/", {"winner": 1}, master)
    file = server.ok(own, token=master)["army"]
    for correction in (
        {"kind": "sealed", "battle": 1, "file": {**file, "works": {"core": {"saku": 1}}}},
        {"kind": "draft", "file": {**file, "characters": file["characters"][:1]}},
        {"kind": "roll", "character": "aki", "rolled": rolled((2, 4, 3, 1, 0, 2))},
    ):
        server.ok(f"{campaign}corrections/", {**correction, "army": armies[0], "reason": "A slip"}, master)
    copy = server.ok(f"{own}working-copy/", {"battle": 1}, master)["id"]
    server.ok(f"armies/{armies[2]}/submit/", {}, tokens[2])
    server.ok(f"armies/{armies[2]}/return/", {"comment": "Name the units"}, master)
    server.ok(f"armies/{armies[2]}/leave/", {}, tokens[2])
    late = server.sign_up("late")
    tokens.append(late)
    armies.append(server.ok(f"{campaign}entries/", {"invite": founded["invite"], "clan": "hayashi"}, late)["army"])
    server.ok(f"{battle(1, 4, start=True)}result/", {"winner": 1, "dispute": True, "comment": "Rain"}, late)
    server.ok(f"{campaign}rounds/", {"name": "Finale", "pairing": "swiss"}, master)
    over = f"campaigns/{server.ok('campaigns/', {'name': 'Over'}, master)['id']}/"
    server.ok(f"{over}end/", {}, master)

    asked = [campaign + part for part in ("", "entries/", "rounds/", "standings/", "chronicle/", "rules/")]
    of_armies = [
        (token, f"armies/{army}/{part}")
        for token, army in zip(tokens, armies, strict=True)
        for part in ("", "history/", "status/")
    ]
    return [*((master, path) for path in (*asked, over, f"armies/{copy}/")), *of_armies]


def accounts(server, player, army):
    server.ok(f"armies/{army}/edits/", {"op": "add_unit", "part": "reinforcement", "troop": "sohei"}, player)
    server.ok(f"armies/{army}/undo/", {}, player, Idempotency_Key="once")
    server.ok(f"armies/{army}/challenge/", {}, player)
    reader = server.sign_up("reader")
    server.ok("accounts/me/email/", {"password": "seven samurai", "email": "reader@club.example"}, reader)
    server.start_as_a_guest()
    return [(player, f"armies/{army}/"), (reader, "accounts/me/")]


def populate(server, far_end):
    """Adds to the demo one of everything that it lacks."""
    sign_ins = re.findall(r"sign in as (\S+), password (\S+)", server.said)
    master, player = (server.ok("tokens/", {"username": n, "password": p})["token"] for n, p in sign_ins)
    campaign = f"campaigns/{server.ok('campaigns/', token=master)['results'][0]['id']}/"
    first, _, third = server.ok(f"{campaign}rounds/", token=master)["results"]
    entries = server.ok(f"{campaign}entries/", token=master)["results"]
    maple, *others = (entry["army"] for entry in entries)
    [overspent] = (entry["army"] for entry in entries if entry["errors"])
    [own_battle] = (one for one in third["battles"] if maple in (side[0]["army"] for side in one["sides"]))
    [opponent] = {side[0]["army"] for side in own_battle["sides"]} - {maple}
    rules = server.ok(f"{campaign}rules/", token=master)["ruleset"]
    rules["troops"].append({**rules["troops"][6], "key": "ninja", "label": {"ru": "Ниндзя"}, "price": 1.5})
    server.ok(f"{campaign}rules/", {"ruleset": rules, "rulings": {"hiring_ban": "one_battle"}}, master)
    server.ok(f"{campaign}kept/", {"player": "Ёри", "file": red_maple()}, master)
    server.ok(f"{campaign}awards/", {"army": maple, "points": 0.5, "reason": "Best painted"}, master)
    server.ok(f"{campaign}public/", {}, master)
    for correction in (
        {"kind": "limits", "army": maple, "adjustments": {"reinforcement": 2.25}},
        {"kind": "result", "battle": first["battles"][1]["id"], "winner": None},
        {"kind": "reopen", "army": overspent},
    ):
        server.ok(f"{campaign}corrections/", {**correction, "reason": "A slip"}, master)
    server.ok(
        f"armies/{overspent}/waive/", {"code": "reinforcement_overspent", "subject": "army", "reason": "Once"}, master
    )
    battle = f"battles/{own_battle['id']}/"
    server.ok(f"armies/{maple}/submit/", {}, player)
    server.ok(f"armies/{opponent}/submit/", {}, master)
    server.ok(f"{battle}start/", {}, master)
    server.ok(f"{battle}table/{maple}/", {"counters": {"figures:1": {"value": 9}}}, player)
    server.ok(f"{battle}details/", {"report": "# Dawn\n霧 and *rain*"}, player)
    server.ok(f"{battle}result/", {"winner": 0, "fallen": {maple: ["chiyo"]}}, player)
    refereed = referee(server, master, campaign, battle, maple)
    practice = server.ok("armies/", {**red_maple(), "ruleset": rules}, player)["id"]
    server.ok(f"armies/{practice}/share/", {}, player)
    friendly = server.ok(f"armies/{practice}/challenge/", {}, player)["challenge"]
    spare = server.ok("armies/", army_file(unit(5, notes="Two\nlines")), master)["id"]
    server.ok("friendlies/", {"challenge": friendly, "army": spare}, master)
    server.ok(f"armies/{spare}/archive/", {}, master)
    of_campaign = ("", "entries/", "rounds/", "standings/", "chronicle/", "chronicle/?page=2", "rules/")
    asked = [(master, campaign + part) for part in of_campaign]
    asked += [(master, f"armies/{army}/{part}") for army in (maple, *others) for part in ("", "history/", "status/")]
    asked += [
        (player, path) for path in ("armies/", "friendlies/", f"{battle}table/{maple}/", f"armies/{others[0]}/history/")
    ]
    asked += [(master, path) for path in refereed]
    asked += mishaps(server, master) + accounts(server, player, practice) + two_seasons(server, far_end)
    return [*asked, (master, "armies/?shelf=archived")], server.ok(f"armies/{overspent}/", token=master)
