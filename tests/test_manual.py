import re
import subprocess
import sys
from pathlib import Path

import pytest

from .servers import Server

ROOT = Path(__file__).parent.parent
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each relative link or image, as its file and its anchor."""
    for address in map("".join, re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', prose(page))):
        if "://" not in address:
            path, _mark, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_images_exist(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in DOCS.glob("*.md")} - {target for target, _anchor in links(README)} == set()


@pytest.mark.slow
def test_the_example_runs_a_campaign_to_its_end(environment):
    with Server(environment) as server:
        done = subprocess.run(
            [sys.executable, "-I", "-S", DOCS / "example.py", server.url],
            env={**environment, "no_proxy": "127.0.0.1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
    assert (done.returncode, done.stderr) == (0, "")
    lines = done.stdout.splitlines()
    assert lines[:4] == ["Round 1: finished", "Round 2: finished", "Round 3: finished", "Ended: True"]
    # The dice decide the last battle, so the order varies.
    rows = [re.fullmatch(r"\d\. (\w+): (\d) points, W-D-L (\d)-(\d)-(\d), byes 1", line).groups() for line in lines[4:]]
    assert sorted(clan for clan, *_numbers in rows) == ["hayashi", "maruyama", "uchida"]
    for _clan, *numbers in rows:
        points, wins, draws, losses = map(int, numbers)
        assert (wins + draws + losses, points) == (2, 3 * wins + draws + 3)


def test_every_campaign_rule_that_the_code_cites_is_defined():
    defined = set()
    for page in PAGES:
        defined.update(re.findall(r"\*\*([BCW]\d+)\.\*\*", page.read_text("utf-8")))
    cited = set()
    for package in ("armybuilder", "battles", "campaigns"):
        for source in (ROOT / package).rglob("*.py"):
            cited.update(re.findall(r"\b[BC]\d\d?\b", source.read_text("utf-8")))
    assert len(cited) > 15
    assert cited <= defined


def test_the_python_example_runs_without_django():
    program = "import doctest, sys; print(doctest.testfile(sys.argv[1], False), 'django' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", program, DOCS / "python.md"], capture_output=True, encoding="utf-8")
    assert re.fullmatch(r"TestResults\(failed=0, attempted=[1-9]\) False\n", done.stdout), done.stdout
