"""W12: what an army's last battle and its land add to its Reinforcement limit. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from pydantic import Field

from armybuilder.rules.values import PARTIAL, ZERO, Price, Value


class RewardRates(Value):
    model_config = PARTIAL

    win: Price = ZERO
    loss: Price = ZERO
    koku: Price = Field(ZERO, description="For each koku that an army holds outside its home.")
    most: Price = Field(Decimal(15), description="Caps the sum of the other three.")


@dataclass(frozen=True)
class Earned:
    cause: Literal["win", "loss", "koku"]
    points: Decimal
    province: str | None = None
    # On the last line, if the cap cut it or left others out.
    capped: bool = False


def earned(rates: RewardRates, last_outcome: str | None, koku_outside_home: Mapping[str, int]) -> list[Earned]:
    """`last_outcome` is that of the army's last sealed battle, as `Game.outcome_for` gives it."""
    due = []
    if last_outcome == "win":
        due.append(Earned("win", rates.win))
    if last_outcome == "loss":
        due.append(Earned("loss", rates.loss))
    for province, koku in koku_outside_home.items():
        due.append(Earned("koku", rates.koku * koku, province))

    # No reward is negative (W13), so the cap shortens the lines and has none of its own.
    lines = []
    room = rates.most
    for line in due:
        if points := min(line.points, room):
            lines.append(replace(line, points=points))
            room -= points
    if lines and sum(line.points for line in due) > rates.most:
        lines[-1] = replace(lines[-1], capped=True)
    return lines
