from typing import Any

from django.core.management.base import CommandParser

from armybuilder.site.management.base import OurCommand, account_named


class Command(OurCommand):
    help = "Gives an account the admin pages at /admin/, or takes them away."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--remove", action="store_true", help="take them away")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        user = account_named(name)
        user.is_staff = user.is_superuser = not remove
        user.save(update_fields=["is_staff", "is_superuser"])
        self.stdout.write(f"{user.username} {'no longer has' if remove else 'now has'} the pages at /admin/")
