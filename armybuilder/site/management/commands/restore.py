from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from armybuilder.notices import upkeep
from armybuilder.site.database import backups
from armybuilder.site.management.base import OurCommand


class Command(OurCommand):
    help = "Puts a backup in place, in either database. Restart the site afterwards."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the data that is there, after backing it up")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        if backups.holds_data():
            if not force:
                raise CommandError("This site holds data already. Add --force to replace it, or choose another folder.")
            self.stdout.write(f"What was there is saved in {backups.back_up_before('restore')}")
        backups.restore(file)
        call_command("migrate", interactive=False, verbosity=0)
        upkeep.forget_what_was_unsent()
        self.stdout.write(f"Restored {file}")
