"""Every operation of the OpenAPI schema, with generated input."""

import re
import subprocess
import sys
from pathlib import Path

from ..servers import Server

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_500_and_no_undocumented_answer(site, tmp_path):
    with Server({**site, "ARMYBUILDER_THROTTLE": "off"}, "--demo") as server:
        name, password = re.search(r"sign in as (\S+), password (\S+)", server.said).groups()
        token = server.ok("tokens/", {"username": name, "password": password})["token"]
        campaign = server.ok("campaigns/", token=token)["results"][0]["id"]
        round_ = server.ok(f"campaigns/{campaign}/rounds/", token=token)["results"][-1]
        # Real ids, or nearly every request would stop at a 404.
        ids = {
            "campaign_id": campaign,
            "round_id": round_["id"],
            "battle_id": round_["battles"][0]["id"],
            "army_id": server.ok(f"campaigns/{campaign}/kept/", {"player": "Jun", "clan": "maruyama"}, token)["army"],
        }
        lines = ["[parameters]", *(f'"path.{key}" = "{value}"' for key, value in ids.items())]
        (tmp_path / "schemathesis.toml").write_text("\n".join(lines))
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}api/v1/schema/"]
        command += [
            "--checks",
            CHECKS,
            "--phases",
            "fuzzing",
            "--max-examples",
            site.get("EXAMPLES", "8"),
            "--seed",
            "1",
        ]
        command += ["--suppress-health-check", "all", "--no-shrink", "--header", f"Authorization: Bearer {token}"]
        # These would shut the run out of all that follows; tests/test_hostile_text.py has them.
        command += ["--exclude-operation-id-regex", "^(end_campaign|leave_campaign|revoke_token)$"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-8000:]
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 80
