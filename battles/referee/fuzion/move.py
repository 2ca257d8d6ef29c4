"""What every kind of action has in common."""

from abc import ABC, abstractmethod

from ..umpire import Umpire
from .dice import Check
from .scene import Scene
from .state import Action


class Move(ABC):
    """One fighter's action, as things stand before it is taken."""

    def __init__(self, scene: Scene, action: Action) -> None:
        assert action.who is not None
        self.scene, self.action, self.do, self.who = scene, action, action.do, action.who
        self.target = self.who if action.target is None else action.target
        self.me, self.sheet = scene.men[self.who], scene.sheets[self.who]

    @abstractmethod
    def check(self) -> None:
        """Raises Barred if he cannot do it. `Fight` has seen to the turn and the target."""

    @abstractmethod
    def make(self, umpire: Umpire) -> None: ...

    def test(self) -> Check | None:
        """The roll that it depends on."""
        return None

    def chance(self) -> float | None:
        test = self.test()
        return test.chance() if test else None
