"""What pictures at their limits take of a real server's memory, and of a backup's."""

import os
import subprocess
import sys
from io import BytesIO
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from time import sleep

import psutil
from django.conf import settings
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from armybuilder.pictures.models import Picture, Use
from armybuilder.pictures.scaling import scale
from armybuilder.pictures.services import store
from armybuilder.rules import limits
from battles.models import Battle

from ..clients import ok
from ..club import Club
from ..pictures import as_file, encoded
from . import club_night, scenes
from .club_night import Phone
from .figures import row
from .timing import seconds

LARGEST = {
    "a JPEG of 110 megapixels": ("RGB", (11_000, 10_000), "JPEG", {}),
    "a progressive JPEG of 25": ("RGB", (5000, 5000), "JPEG", {"progressive": True}),
    "a PNG of 25": ("RGBA", (5000, 5000), "PNG", {}),
    "a WebP of 25": ("RGBA", (5000, 5000), "WEBP", {}),
}
STORED_BYTES = 300_000


def _peak(process_id):
    """Linux keeps a process's highest resident memory."""
    with open(f"/proc/{process_id}/status", encoding="ascii") as status:
        [line] = [line for line in status if line.startswith("VmHWM")]
    return int(line.split()[1]) * 1024


def uploading():
    club = Club()
    scenario = ok(club.post("scenarios", {"name": "Ford"}))["id"]
    path = f"/api/v1/campaigns/{club.id}/scenarios/{scenario}/picture/"
    for name, (mode, size, format, options) in LARGEST.items():
        picture = encoded(Image.new(mode, size, "teal"), format, **options)
        body = encode_multipart(BOUNDARY, {"file": as_file(picture)})
        with club_night.start_server() as server:
            phone = Phone(server, club.organiser.user)

            def upload(phone=phone, body=body):
                assert phone.send(path, body, **{"Content-Type": MULTIPART_CONTENT}) == 200, phone.content

            time = seconds(upload)
            memory = _peak(server.process.pid)
        row(f"Uploading {name}", f"{time:.1f} s; server {memory / 1e6:.0f} MB", "600 MB", memory < 600e6)


def _memory_of(*arguments, folder=settings.DATA):
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    environment["ARMYBUILDER_DATA"] = str(folder)
    command = psutil.Popen([sys.executable, "-m", "armybuilder", *arguments], env=environment, stdout=subprocess.PIPE)
    memory = 0
    while command.poll() is None:
        memory = max(memory, command.memory_info().rss)
        sleep(0.02)
    assert command.returncode == 0
    return memory


def backing_up():
    club = Club()
    stored, figures = 0, []
    for count in (limits.PICTURES_PER_CAMPAIGN // 10, limits.PICTURES_PER_CAMPAIGN):
        for _ in range(count - stored):
            content = os.urandom(STORED_BYTES)
            Picture.objects.create(
                circle_id=club.id, author=club.organiser.user, size=STORED_BYTES, thumbnail=b"", content=content
            )
        stored = count
        with TemporaryDirectory() as folder:
            file = f"{folder}/site.zip"
            figures.append((_memory_of("backup", file), _memory_of("restore", file, "--force", folder=folder)))
    Picture.objects.filter(circle=club.id).only("pk").delete()
    for name, (few, many) in zip(("Backup", "Restore"), zip(*figures, strict=True), strict=True):
        row(f"{name}, 200 and 2,000 pictures", f"{few / 1e6:.0f} and {many / 1e6:.0f} MB", "×1.2", many < 1.2 * few)


def book():
    club, players, _round = scenes.season(26)
    battles = Battle.objects.filter(circle=club.id, state="finished").values_list("pk", flat=True)
    scaled = scale(BytesIO(encoded(Image.effect_noise((400, 300), 30).resize((1600, 1200)), "JPEG")))
    stored = 0
    for count in (150, limits.PICTURES_PER_CAMPAIGN):
        for battle_id in islice(cycle(battles), count - stored):
            store(club.id, club.organiser.user, scaled, Use.BATTLE, battle_id=battle_id)
        stored = count
        with club_night.start_server() as server:
            phone = Phone(server, players[0].user)
            time = seconds(phone.send, f"/campaigns/{club.id}/book.pdf")
            figure = f"{time:.0f} s; server {_peak(server.process.pid) / 1e6:.0f} MB"
        row(f"The book of 26 armies, 10 rounds and {count} photos", figure, "", len(phone.content) > 10**5)
    Picture.objects.filter(circle=club.id).only("pk").delete()


ALL = (uploading, backing_up, book)
