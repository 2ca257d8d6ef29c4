"""Remakes docs/images/ from the demo, on a server of its own: make screenshots."""

import os
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from .servers import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE, LAPTOP = {"width": 360, "height": 700}, {"width": 1100, "height": 700}


class Studio:
    def __init__(self, server, browser):
        self.server, self.browser = server, browser
        self.passwords = dict(re.findall(r"sign in as (\S+), password (\S+)", server.said))

    def token(self, name):
        return self.server.ok("tokens/", {"username": name, "password": self.passwords[name]})["token"]

    @contextmanager
    def signed_in(self, name, viewport, language="en"):
        with self.browser.new_context(base_url=self.server.url, viewport=viewport, locale=language) as context:
            page = context.new_page()
            # The site asks for a sign-in first.
            page.goto("/account/")
            page.fill("[name=username]", name)
            page.fill("[name=password]", self.passwords[name])
            with page.expect_navigation():
                page.press("[name=password]", "Enter")
            yield page

    def duel(self, token):
        """One that is under way. The dice differ each time."""
        fighters = [{"name": "Akira", "side": 0, "rating": 3}, {"name": "Noboru", "side": 1, "rating": 3}]
        duel = self.server.ok("encounters/", {"system": "roll_and_keep", "fighters": fighters}, token)
        path = f"encounters/{duel['id']}/"
        for _step in range(3):
            if self.server.ok(f"{path}run/", {"to_the_end": False}, token)["ending"]:
                self.server.ok(f"{path}back/", {}, token)
        return path


def shoot(page, path, name):
    if not page.goto(path).ok:
        sys.exit(f"{path} did not open.")
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    print(f"docs/images/{name}.png")


def shoot_all(studio):
    player, organiser = studio.token("demo-player"), studio.token("demo-organiser")
    [campaign] = studio.server.ok("campaigns/", token=player)["results"]
    for language in ("en", "ru"):
        with studio.signed_in("demo-player", PHONE, language) as page:
            shoot(page, f"/armies/{campaign['army']}/", f"builder-{language}")
    with studio.signed_in("demo-organiser", LAPTOP) as page:
        shoot(page, f"/campaigns/{campaign['id']}/", "board")
        shoot(page, f"/campaigns/{campaign['id']}/map/", "map")
        shoot(page, f"/{studio.duel(organiser)}", "duel")


def main():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (chromium := os.environ.get("CHROMIUM") or next(filter(None, found), None)):
        sys.exit("Screenshots need Chromium: put it on PATH, or name it in CHROMIUM.")
    # Nothing of a real site's settings, so that the demo cannot land in its database.
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("ARMYBUILDER_", "DATABASE_URL", "DJANGO_"))}
    with (
        TemporaryDirectory() as data,
        Server({**environment, "ARMYBUILDER_DATA": data}, "--demo") as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]) as browser,
    ):
        shoot_all(Studio(server, browser))


if __name__ == "__main__":
    main()
