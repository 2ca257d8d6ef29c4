"""A battle with plans, run through the API."""

from ..armies import army_file, character, unit
from ..clients import ok

FIRST = {"place": "first", "wing": "centre"}
LEFT = {"place": "first", "wing": "left"}
SECOND = {"place": "second", "wing": "right"}
CAMP = {"place": "camp", "wing": None}
# The Base is worth 100 on the field, the cavalry 30, and the three characters 8, 6 and 4.
STAFFED = army_file(
    unit(5, name="Shadow"),
    characters=[character("aki", "karo", leads=5), character("ben", "monomi_banto"), character("cho", "tachimochi")],
)


class Planner:
    """One army's plan, as one person reaches it."""

    def __init__(self, battle, player, by=None):
        self.battle, self.player, self.by = battle, player, by or player
        self.path = f"battles/{battle}/plans/{player.id}/"

    def seen_by(self, person):
        return Planner(self.battle, self.player, person)

    def get(self):
        return self.by.get(self.path)

    def read(self):
        return ok(self.get())

    def put(self, **plan):
        return self.by.put(self.path, plan)

    def do(self, action, **body):
        return self.by.post(f"{self.path}{action}/", body)

    def deploy(self, **plan):
        ok(self.put(**{"units": {"1": FIRST}} | plan))
        ok(self.do("deploy"))


def planners(club, start=True, **details):
    one, two = club.join("One", STAFFED), club.join("Two")
    battle = (club.start if start else club.plan)(one, two, **details)
    return Planner(battle, one), Planner(battle, two)


def throw(club, plan, die):
    ok(plan.seen_by(club.organiser).do("die", die=die))
