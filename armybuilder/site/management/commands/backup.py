from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from armybuilder.site.database import backups
from armybuilder.site.management.base import OurCommand


class Command(OurCommand):
    help = "Saves the whole site in one file. It is safe while the site is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("out", metavar="OUT", type=Path)

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        if not backups.has_tables():
            raise CommandError(
                f"There is no site in {settings.DATA}. Set ARMYBUILDER_DATA or DATABASE_URL as for serve."
            )
        backups.back_up(out)
        self.stdout.write(f"Saved {out}. It holds the site's secret and password hashes, so keep it private.")
