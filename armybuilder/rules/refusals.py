"""A well-formed wish that the rules or the army's state do not allow."""

from typing import Any


class Refused(Exception):
    def __init__(self, code: str, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
