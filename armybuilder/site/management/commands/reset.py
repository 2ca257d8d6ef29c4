from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from armybuilder.accounts.passwords import reset_path
from armybuilder.site.management.base import OurCommand, account_named


class Command(OurCommand):
    help = "Prints a link that sets an account's password. It works once, within three days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write((settings.SITE_URL or "http://127.0.0.1:8000") + reset_path(account_named(name)))
        if not settings.SITE_URL:
            self.stderr.write("ARMYBUILDER_URL is not set here. If the site has another address, put that in the link.")
