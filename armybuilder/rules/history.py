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
    # Those whose dismissal bans hiring for the next roster.
    dismissed: tuple[Character, ...]
    # The next roster's characters, less the dead, whom every other rule ignores.
    living: tuple[Character, ...]

    @property
    def newcomers(self) -> list[Character]:
        return [character for character in self.living if character.id not in self.veterans]


def past_of(army: Army) -> Past:
    veterans: dict[str, Character] = {}
    dead: set[str] = set()
    survivors: list[Character] = []
    dismissed: list[Character] = []
    for battle in army.battles:
        dismissed += _left_out(survivors, battle.characters)
        veterans.update((c.id, c) for c in battle.characters if c.id not in dead)
        dead.update(battle.fallen)
        survivors = [c for c in battle.characters if c.id not in dead]
    if army.rulings.hiring_ban == "one_battle":
        dismissed = []
    return Past(
        lock=army.battles[0] if army.battles else None,
        veterans=veterans,
        dead=frozenset(dead),
        previous=frozenset(c.id for c in survivors),
        dismissed=(*dismissed, *_left_out(survivors, army.characters)),
        living=tuple(c for c in army.characters if c.id not in dead),
    )


def _left_out(survivors: list[Character], following: tuple[Character, ...]) -> list[Character]:
    listed = {character.id for character in following}
    return [c for c in survivors if c.part == "reinforcement" and c.id not in listed]
