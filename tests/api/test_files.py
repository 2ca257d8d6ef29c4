"""Exports, imports and the table's counters, through the API and on the pages."""

import io
import json
import re
import zipfile
from base64 import b64encode
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.accounts import throttling
from armybuilder.armies.models import Army

from ..armies import FILES, army_file, character, unit
from ..clients import Api, Pages, error, fields_of, ok, pdf_pages, readable, text_of
from ..factories import store

STAFFED = army_file(unit(5), characters=[character("aki", "karo"), character("ren", part="reinforcement")])


def test_a_download_is_named_safely_whatever_the_armys_name(api, owner):
    army = store(owner, army_file(name='Клён? / & : # % "\r\n'))
    assert (
        unquote(api.get(f"armies/{army}/export.csv")["Content-Disposition"]) == "attachment; filename*=utf-8''Клён.csv"
    )
    assert error(api.get(f"armies/{army}/export.doc")) == (404, "not_found")
    assert error(api.get(f"armies/{army}/export.pdf?paper=a3")) == (400, "unreadable")


def test_a_sealed_roster_exports_as_it_was_played(club):
    one, two = club.join(file=STAFFED), club.join()
    club.fight(one, two, fallen=["aki"])
    ok(club.post("rules", {"rulings": {"base_unit_fee": True}}))
    assert "Core (39 / 200)" in two.get(f"armies/{one.id}/export.txt?battle=1").text
    assert "Core (35 / 192)" in one.get(f"armies/{one.id}/export.txt").text


def test_a_shared_army_gets_a_qr_code_and_anonymous_pdfs_are_limited(api, army, monkeypatch):
    plain = api.get(f"armies/{army}/export.pdf").content
    path = f"shared/{ok(api.post(f'armies/{army}/share/'))['share']}/export.pdf"
    assert len(api.get(f"armies/{army}/export.pdf").content) > len(plain) + 500
    monkeypatch.setattr(throttling, "ANONYMOUS_FILES", throttling.ANONYMOUS_FILES._replace(most=2))
    assert [Api().get(path).status_code for _ in range(3)] == [200, 200, 429]


def test_the_organisers_papers(club):
    one, two = club.join("=One", STAFFED), club.join("Two")
    battle = club.fight(one, two, fallen=["aki"])
    ok(one.post(f"battles/{battle}/details/", {"report": "# Dawn\n*Fog* #read(1)"}))
    round_ = ok(club.get("rounds"))["results"][0]["id"]
    front, first, second, slips = pdf_pages(club.organiser.get(f"rounds/{round_}/papers.pdf").content)
    assert ("=One against Two" in front, "Aki" in first, "Two" in second, "Ren" in slips) == (True,) * 4
    assert ["Ren" in slip for slip in slips.split("Signature")[:-1]] == [True, False]
    story = readable(club.organiser.get(f"campaigns/{club.id}/chronicle.pdf"))
    assert [words for words in ("Victory for =One", "Fog #read(1)", "† Aki, Karo") if words not in story] == []
    assert "1,'=One," in club.organiser.get(f"campaigns/{club.id}/standings.csv").text
    with zipfile.ZipFile(io.BytesIO(club.organiser.get(f"campaigns/{club.id}/armies.zip").content)) as archive:
        assert json.loads(archive.read("001 One.json")) == one.read()["army"]


def test_a_file_is_previewed_and_then_stored(api):
    file = b64encode((FILES / "cedar-excel-ru.csv").read_bytes()).decode()
    preview = ok(api.post("armies/import/", {"file": file, "preview": True}))
    assert (preview["id"], preview["report"]["core"]["spent"], Army.objects.count()) == (None, 131.5, 0)
    assert api.army(ok(api.post("armies/import/", {"file": file}))["id"])["army"] == preview["army"]


def test_a_doubt_is_settled_through_the_api(api):
    body = {"text": "Core\n20 ashigaru", "clan": "uchida"}
    [doubt] = api.post("armies/import/", body).json()["error"]["details"]
    made = ok(api.post("armies/import/", {**body, "answers": {doubt["id"]: doubt["answers"][1]}}))
    assert made["army"]["units"][0]["troop"] == "ashigaru_bow"


def test_a_list_takes_no_campaign_roll_back_and_brings_none(club):
    player = club.join(file=STAFFED)
    own = player.get(f"armies/{player.id}/export.txt").text
    ok(player.act("submit"))
    assert (ok(player.act("import", {"text": own}))["changes"], player.status) == ([], "submitted")
    before = player.read()["army"]["characters"]
    roll = "Roll: Command 4, Tactics 4, Swordsmanship 3, Valour 3, Cunning 2, Vigour 2"
    done = ok(
        player.act(
            "import", {"text": f"Adjustments: Core=+99\nReinforcement\nAki (gunshi)\n{roll}\nNew (karo)\n{roll}"}
        )
    )
    codes = ["roll_kept", "part_kept", "roll_dropped", "kept_in_reserve", "passed_over"]
    assert [note["code"] for note in done["notes"]] == codes
    assert [(c["name"], c["part"], c["rolled"]) for c in player.read()["army"]["characters"]] == [
        ("Aki", "core", before[0]["rolled"]),
        ("New", "reinforcement", None),
        ("Ren", "reinforcement", before[1]["rolled"]),
    ]
    assert player.limits == (200, 50)
    assert error(player.act("import", {"text": "Clan: Hayashi\nCore\n5 cavalry"})) == (409, "clan_fixed")


def test_a_visitor_uploads_a_list_settles_it_and_saves_it(db):
    visitor, path = Pages(), "/armies/import/"
    asked = visitor.fill(path, file=SimpleUploadedFile("a.txt", "Клан: Учида\nЯдро\n20 асигару".encode("cp1251")))
    name = re.search(r'name="(answer-[\w-]+)"', asked.text)[1]
    preview = visitor.post(path, {**fields_of(asked), name: "troop:ashigaru_bow"})
    assert ("Core 11/200" in text_of(preview), Army.objects.count()) == (True, 0)
    form = {**fields_of(preview), "apply": re.search(r'name="apply"\s+value="(\w+)"', preview.text)[1]}
    assert visitor.post(path, {**form, "text": "Clan: Uchida\nCore\n5 cavalry"}).status_code == 200
    assert visitor.post(path, form).url == visitor.post(path, form).url == f"/armies/{Army.objects.get().pk}/"


class TestTheTable:
    @pytest.fixture(autouse=True)
    def _battle(self, club):
        self.club, self.one = club, club.join(file=army_file(unit(5), clan="hayashi", characters=[character("aki")]))
        self.other = club.join()
        self.battle = club.start(self.one, self.other)
        self.path = f"battles/{self.battle}/table/{self.one.id}/"

    def mark(self, key, value, at=None):
        return self.one.post(self.path, {"counters": {key: {"value": value, "at": at}}})

    def test_the_last_write_wins_whenever_it_arrives(self):
        assert ok(self.one.get(self.path))["counters"]["ammunition:2"]["value"] == 8
        writes = [(7, 2000), (9, 1000), (6, 2**50), (5, None)]
        assert [ok(self.mark("figures:5", *write))["counters"]["figures:5"]["value"] for write in writes] == [
            7,
            7,
            6,
            5,
        ]
        assert error(self.mark("figures:5", 11)) == error(self.mark("ammunition:5", 1)) == (409, "no_such_counter")

    def test_taps_after_the_campaign_has_ended_are_refused_for_that(self):
        ok(self.club.organiser.post(f"battles/{self.battle}/result/", {"winner": 0}))
        ok(self.club.post("end"))
        assert error(self.mark("general", 1)) == (409, "campaign_ended")

    def test_taps_from_before_a_fresh_start_set_nothing(self):
        taps = {"counters": {"general": {"value": 1}}, "started": ok(self.one.get(self.path))["started"]}
        ok(self.one.post(self.path, taps))
        ok(self.club.correct("cancel", battle=self.battle))
        for player in (self.one, self.other):
            ok(player.act("submit"))
        ok(self.club.organiser.post(f"battles/{self.battle}/start/"))
        assert error(self.one.post(self.path, taps)) == (409, "battle_restarted")
        assert ok(self.one.get(self.path))["counters"]["general"]["value"] == 0

    def test_it_prefills_the_result_and_closes_with_the_battle(self):
        for key, value in (("figures:5", 4), ("fell:aki", 1)):
            ok(self.mark(key, value))
        form = fields_of(self.one.pages.get(f"/battles/{self.battle}/result/"))
        assert (form[f"fallen-{self.one.id}"], form[f"lost-{self.one.id}-5"]) == (["aki"], ["6"])
        ok(self.club.organiser.post(f"battles/{self.battle}/result/", {"winner": 0}))
        assert error(self.mark("general", 1)) == (409, "battle_not_started")
