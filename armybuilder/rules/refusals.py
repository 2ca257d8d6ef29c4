"""A well-formed request that the rules or the army's state do not allow."""

from collections.abc import Sequence
from typing import Any

from .report import Problem


class Refused(Exception):
    def __init__(self, code: str, problems: Sequence[Problem] = (), **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.problems = problems
        self.values = values
