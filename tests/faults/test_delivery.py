"""Delivery by a real server, in one process and in several, which is killed while it delivers."""

import psutil
import pytest

from ..armies import army_file
from ..servers import Server
from ..stand_in import BOT_TOKEN, StandIn, hang, reply


@pytest.fixture
def far_end(site):
    with StandIn() as stand_in:
        stand_in.long_polls = True
        site["ARMYBUILDER_WEBHOOK_HOSTS"] = stand_in.url
        yield stand_in


def found(server, far_end, armies):
    token = server.sign_up("kenji")
    campaign = f"campaigns/{server.ok('campaigns/', {'name': 'Kiso'}, token)['id']}/"
    for number in range(armies):
        server.ok(f"{campaign}kept/", {"player": f"{number}", "file": army_file(name=f"Army {number}")}, token)
    server.ok(f"{campaign}channels/", {"kind": "webhook", "url": far_end.url}, token)
    return token, campaign


def publish(server, token, campaign):
    round_ = server.ok(f"{campaign}rounds/", {"pairing": "swiss"}, token)
    return server.ok(f"rounds/{round_['id']}/publish/", {}, token)["battles"]


def kill(server):
    parent = psutil.Process(server.process.pid)
    for process in [parent, *parent.children(recursive=True)]:
        process.kill()


def test_a_kill_during_delivery_loses_nothing_and_the_repeat_has_the_same_id(site, far_end):
    far_end.script = [hang, reply(503)]
    with Server(site) as server:
        token, campaign = found(server, far_end, armies=8)
        battles = publish(server, token, campaign)
        far_end.wait_for(lambda calls: calls)
        # No request waits for the call that hangs.
        for battle in battles:
            server.ok(f"battles/{battle['id']}/forfeit/", {"winner": 0}, token)
        kill(server)
    with Server(site, "--workers", "2"):
        far_end.wait_for(lambda calls: calls[-1].json["type"] == "standings")
    assert [call.json["type"] for call in far_end.calls] == ["round_published"] * 3 + ["forfeit"] * 4 + ["standings"]
    ids = [call.headers["webhook-id"] for call in far_end.calls]
    assert (len(set(ids[:3])), len(set(ids))) == (1, 6)


def test_a_restored_site_sends_only_what_is_new_and_one_of_its_processes_polls(site, far_end, run):
    far_end.script = [reply(503)] * 9
    with Server(site) as server:
        token, campaign = found(server, far_end, armies=2)
        [battle] = publish(server, token, campaign)
        far_end.wait_for(lambda calls: calls)
    assert run("backup", "site.zip").stderr == run("restore", "site.zip", "--force").stderr == ""
    far_end.calls.clear()
    far_end.script.clear()
    site |= {"ARMYBUILDER_TELEGRAM": BOT_TOKEN, "ARMYBUILDER_TELEGRAM_API": far_end.url}
    with Server(site, "--workers", "2") as server:
        server.ok(f"battles/{battle['id']}/forfeit/", {"winner": 0}, token)
        far_end.wait_for(lambda calls: len(calls) > 1)
        far_end.write_to_the_bot("Hello")
        far_end.wait_for(lambda calls: far_end.texts(77))
    assert [call.json.get("type") for call in far_end.calls] == ["forfeit", "standings", None]
    assert far_end.most_open_polls == 1
