"""A campaign, run through a client that openapi-python-client generates from the schema."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

from armybuilder.formats.exporting import MEDIA_TYPES

from ..servers import Server

FILE_TYPES = ("application/pdf", "application/zip", "image/jpeg", "image/png", MEDIA_TYPES["xlsx"])


def test_a_generated_client_runs_a_campaign(environment, tmp_path, monkeypatch):
    with Server(environment) as server:
        (tmp_path / "schema.json").write_text(json.dumps(server.ok("schema/")))
        # This generator takes only one media type as bytes.
        as_bytes = dict.fromkeys(FILE_TYPES, "application/octet-stream")
        (tmp_path / "config.json").write_text(json.dumps({"post_hooks": [], "content_type_overrides": as_bytes}))
        command = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--path", "schema.json"]
        command += ["--config", "config.json", "--meta", "none", "--output-path", "generated", "--fail-on-warning"]
        subprocess.run(command, cwd=tmp_path, check=True)
        monkeypatch.syspath_prepend(tmp_path)
        models = importlib.import_module("generated.models")
        client = importlib.import_module("generated").AuthenticatedClient(
            server.url, server.sign_up("kenji"), httpx_args={"trust_env": False}
        )

        def call(operation, *ids, **arguments):
            response = importlib.import_module(f"generated.api.{operation}").sync_detailed(
                *ids, client=client, **arguments
            )
            assert response.status_code < 300, response.content
            return response.parsed

        with client:
            rulings = models.Rulings(base_unit_fee=True)
            campaign = call("campaigns.found_campaign", body=models.NewCampaign(name="Kiso", rulings=rulings)).id
            call("campaigns.change_rules", campaign, body=models.RuleChange(rulings=models.Rulings(free_office=False)))
            for scoring in (models.Scoring(win=5), models.Scoring(loss=1)):
                call("campaigns.change_settings", campaign, body=models.Settings(scoring=scoring))
            for player in ("Jun", "Ken"):
                army = call("campaigns.keep_army", campaign, body=models.KeptArmy(player=player, clan="uchida")).army
                call("armies.submit", army)
            round_ = call("campaigns.propose_round", campaign, body=models.NewRound.from_dict({"pairing": "swiss"}))
            call("rounds.publish_round", round_.id)
            battle = round_.battles[0].id
            call("battles.start_battle", battle, body=models.Start())
            call("battles.describe_battle", battle, body=models.BattleDetails(report="A rout"))
            call("battles.describe_battle", battle, body=models.BattleDetails(place="Narai"))
            fought = call("battles.report_result", battle, body=models.Claim(winner=0))

            assert (fought.report, fought.place, fought.winner) == ("A rout", "Narai", 0)
            rulings = call("campaigns.read_campaign", campaign).rulings
            assert (rulings.base_unit_fee, rulings.free_office) == (True, False)
            assert [row.points for row in call("campaigns.read_standings", campaign).results] == [5, 1]
            assert call("armies.read_army", army).army.clan == "uchida"
            assert call("campaigns.chronicle_papers", campaign).payload.read(4) == b"%PDF"
