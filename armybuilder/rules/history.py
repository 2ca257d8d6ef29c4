"""What an army's earlier battles mean for its next roster (A23 to A29)."""

from dataclasses import dataclass

from .army import Army, Character, PlayedRoster


@dataclass(frozen=True, slots=True)
class Past:
    lock: PlayedRoster | None
    # Everyone who was ever listed, as he last was; the dead as they were when they fell.
    veterans: dict[str, Character]
    dead: frozenset[str]
    previous: frozenset[str]
    # Each dismissal, as the battle whose roster made it and the character's id.
    dismissals: tuple[tuple[int, str], ...]
    # Those whose dismissal bans hiring for the next roster.
    dismissed: tuple[Character, ...]
    # The next roster's characters, less the dead, whom every other rule ignores.
    living: tuple[Character, ...]

    @property
    def newcomers(self) -> list[Character]:
        return [character for character in self.living if character.id not in self.veterans]

    @property
    def absent(self) -> list[Character]:
        """The living veterans whom the next roster leaves out."""
        listed = {character.id for character in self.living}
        return [c for c in self.veterans.values() if c.id not in listed and c.id not in self.dead]


def past_of(army: Army) -> Past:
    veterans: dict[str, Character] = {}
    dead: set[str] = set()
    survivors: list[Character] = []
    dismissals: list[tuple[int, Character]] = []
    rosters: tuple[Army | PlayedRoster, ...] = (*army.battles, army)
    for number, roster in enumerate(rosters, 1):
        for fix in army.corrections.rolls:
            if fix.battle == number and fix.character in veterans:
                veterans[fix.character] = veterans[fix.character].but(rolled=fix.rolled)
        if hired := [c for c in survivors if c.part == "reinforcement"]:
            listed = {character.id for character in roster.characters}
            listed.update(excuse.character for excuse in army.corrections.excused if excuse.battle == number)
            dismissals += [(number, c) for c in hired if c.id not in listed]
        if type(roster) is PlayedRoster:
            veterans |= {c.id: c for c in roster.characters if c.id not in dead}
            dead.update(roster.fallen)
            survivors = [c for c in roster.characters if c.id not in dead]
    for_good = army.rulings.hiring_ban == "campaign"
    return Past(
        lock=army.lock,
        veterans=veterans,
        dead=frozenset(dead),
        previous=frozenset(c.id for c in survivors),
        dismissals=tuple((number, character.id) for number, character in dismissals),
        dismissed=tuple(character for number, character in dismissals if for_good or number == army.battle),
        living=tuple(c for c in army.characters if c.id not in dead),
    )
