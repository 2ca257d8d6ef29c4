import json

import pytest

from ..armies import FILES, army_file, unit

pytestmark = pytest.mark.slow

LEGAL = FILES / "red-maple-battle-3.json"


@pytest.fixture
def write(tmp_path):
    def file(data):
        (tmp_path / "army.json").write_text(json.dumps(data))
        return "army.json"

    return file


def test_a_legal_army_needs_no_database_or_folder(run, tmp_path, environment):
    environment["DATABASE_URL"] = "nonsense"
    done = run("validate", LEGAL, "--lang", "ru")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Усиление: 66 / 66" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_an_illegal_army_exits_1_and_names_cannot_steer_the_terminal(run, write):
    done = run("validate", LEGAL, write(army_file(unit(5, figures=21, name="\x1b[2J"))))
    assert done.returncode == 1
    assert "Error A2: #5  [2J has 21 figures" in done.stdout


def test_json_gives_one_line_for_each_file_in_order(run, write):
    done = run("validate", "--json", "missing.json", write(army_file(unit(5, name="a\u2028b\x85c"))), LEGAL)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 2
    assert "cannot be opened" in lines[0]["error"]["message"]
    assert [line["core"]["spent"] for line in lines[1:]] == [31, 183]


def test_the_clan_option_fills_in_a_missing_clan_only(run, write):
    file = army_file()
    del file["clan"]
    done = run("validate", "--clan", "hayashi", write(file), LEGAL)
    assert "Test army (Hayashi)" in done.stdout
    assert "Red Maple Host (Maruyama)" in done.stdout
