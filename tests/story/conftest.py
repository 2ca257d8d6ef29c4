import pytest

from ..armies import army_file, character, unit
from ..clients import ok


class Told:
    """One has beaten Two, and lost Aki."""

    def __init__(self, club):
        self.club, self.organiser = club, club.organiser
        staff = [character("aki", "karo"), character("ben", "gunshi"), character("ren", part="reinforcement")]
        self.one = club.join("One", army_file(unit(5, name="Shadow"), characters=staff))
        self.two = club.join("Two")
        self.battle = club.fight(self.one, self.two, fallen=["aki"])

    def write(self, player, text="We won", **more):
        return player.put(f"battles/{self.battle}/reports/{player.id}/", {"text": text, **more})

    def reports(self, reader=None):
        return ok((reader or self.organiser).get(f"battles/{self.battle}/reports/"))["results"]

    def publish(self, **front):
        ok(self.club.post("front", front))
        return ok(self.club.get(""))["public"] or ok(self.club.post("public"))["public"]


@pytest.fixture
def told(club):
    return Told(club)
