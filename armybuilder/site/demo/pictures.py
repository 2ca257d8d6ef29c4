"""The demo's pictures: landscapes with armies, in the manner of a woodblock print."""

from io import BytesIO
from math import sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from armybuilder.pictures.scaling import Scaled, scale
from armybuilder.rules.looks import COLOURS, Colour

# Larger than it is stored, so that scaling smooths the edges.
_WIDTH, _HEIGHT = 2100, 1400
_INK, _PAPER = "#211d19", "#f6f2ea"


class Weather(NamedTuple):
    zenith: str
    horizon: str
    sun: str
    hills: str


DAWN = Weather("#27406b", "#f3cf9e", "#c8402a", "#1f3550")
NOON = Weather("#7fa6bd", "#f4ecd6", "#fffdf2", "#2f5a48")
DUSK = Weather("#4a2f55", "#ee9a5a", "#fbe3a0", "#35243d")
NIGHT = Weather("#0f1a2e", "#52698a", "#f3efdc", "#101a2a")


def _mixed(one: str, other: str, share: float) -> str:
    channels = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in channels).hex()


class _Scene:
    def __init__(self, weather: Weather, seed: int) -> None:
        self.weather = weather
        self.chance = Random(seed)
        self.image = Image.new("RGB", (_WIDTH, _HEIGHT), weather.horizon)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def sky(self) -> None:
        for y in range(0, 760, 4):
            self.pen.rectangle((0, y, _WIDTH, y + 4), _mixed(self.weather.zenith, self.weather.horizon, y / 760))
        self.pen.circle((self.chance.randint(400, 1700), 400), 170, self.weather.sun)

    def ridge(self, level: int, height: int, nearness: float) -> None:
        waves = [(self.chance.uniform(0, 6), self.chance.uniform(250, 420) / size, height / size) for size in (1, 2, 6)]
        line = []
        for x in range(0, _WIDTH + 10, 10):
            line.append((x, level + sum(rise * abs(sin(start + x / length)) for start, length, rise in waves) - height))
        colour = _mixed(self.weather.horizon, self.weather.hills, nearness)
        self.pen.polygon([*line, (_WIDTH, _HEIGHT), (0, _HEIGHT)], colour)

    def mist(self, level: int) -> None:
        for _ in range(3):
            left, top = self.chance.randint(-300, _WIDTH - 400), level + self.chance.randint(-50, 50)
            self.pen.rounded_rectangle((left, top, left + self.chance.randint(500, 900), top + 44), 22, _PAPER + "70")

    def river(self) -> None:
        banks = [(1050 + 150 * sin((y - 930) / 110), y, 14 + (y - 930) * 0.42) for y in range(930, _HEIGHT + 10, 10)]
        outline = [(x - half, y) for x, y, half in banks] + [(x + half, y) for x, y, half in reversed(banks)]
        self.pen.polygon(outline, _mixed(self.weather.zenith, "#8fb8d0", 0.65))
        for x, y, half in banks[6::4]:
            start = x + self.chance.uniform(-0.7, 0.2) * half
            self.pen.line((start, y, start + half / 2, y), _PAPER, 4)

    def pine(self, x: int, foot: int, size: int) -> None:
        self.pen.line((x, foot, x, foot - size), self.weather.hills, size // 14)
        for tier in range(4):
            half, bottom = size * (0.3 - 0.06 * tier), foot - size * (0.2 + 0.2 * tier)
            self.pen.polygon([(x - half, bottom), (x + half, bottom), (x, bottom - size * 0.32)], self.weather.hills)

    def soldier(self, x: float, foot: float, size: float, facing: int, colour: str) -> None:
        def at(forward: float, up: float) -> tuple[float, float]:
            return x + facing * forward * size, foot - up * size

        self.pen.line([at(-0.16, 0.4), at(-0.16, 1.75)], _INK, 4)
        self.pen.polygon([at(-0.16, 1.72), at(-0.46, 1.72), at(-0.46, 1.05), at(-0.16, 1.05)], colour, _INK)
        self.pen.circle(at(-0.31, 1.52), size * 0.08, _PAPER)
        self.pen.line([at(-0.16, 0), at(0, 0.4), at(0.2, 0)], _INK, round(size * 0.11))
        self.pen.polygon([at(-0.2, 0.3), at(0.2, 0.3), at(0.12, 0.55), at(0.18, 0.78), at(-0.18, 0.78)], _INK)
        self.pen.circle(at(0.02, 0.86), size * 0.09, _INK)
        self.pen.polygon([at(-0.24, 0.88), at(0.28, 0.88), at(0.02, 1.04)], _INK)
        self.pen.line([at(-0.1, 0.3), at(0.85, 1.5)], _INK, 4)

    def army(self, front: int, facing: int, colour: Colour) -> None:
        for rank in range(3):
            size = 85 + 35 * rank
            for file in range(12):
                x = front - facing * (file * size * 0.72 + rank * 50 + self.chance.uniform(0, 14))
                self.soldier(x, 1080 + 125 * rank + self.chance.uniform(-8, 8), size, facing, COLOURS[colour])


def paint(weather: Weather, left: Colour, right: Colour | None, seed: int) -> Scaled:
    """Two armies across a river, or one on the march."""
    scene = _Scene(weather, seed)
    scene.sky()
    for level, height, nearness in ((520, 230, 0.3), (690, 170, 0.52), (850, 90, 0.75)):
        scene.ridge(level, height, nearness)
        scene.mist(level + 110)
    scene.pen.rectangle((0, 930, _WIDTH, _HEIGHT), _mixed(weather.horizon, "#8a9a5b", 0.55))
    for _ in range(22):
        scene.pine(scene.chance.randint(0, _WIDTH), 935, scene.chance.randint(70, 150))
    if right:
        scene.river()
        scene.army(760, 1, left)
        scene.army(1400, -1, right)
    else:
        scene.army(1450, 1, left)
    file = BytesIO()
    scene.image.save(file, "JPEG", quality=95)
    return scale(file)
