import sys
from typing import Any

import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from armybuilder.notices import following
from armybuilder.site.demo.campaign import load_demo
from armybuilder.site.management.base import OurCommand
from armybuilder.site.serving import servers
from armybuilder.site.serving.static_files import collect_if_changed


class Command(OurCommand):
    help = "Prepares the data folder and its database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the local network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument(
            "--workers", type=int, default=1, help="how many processes; more than one needs Linux or macOS"
        )
        parser.add_argument("--demo", action="store_true", help="load the demo once, and print its sign-ins")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"{port} is not a port. Choose one from 0 to 65535.")
        if workers < 1 or (workers > 1 and sys.platform == "win32"):
            raise CommandError("--workers must be 1 or more, and on Windows 1.")
        # First, so that a second copy does not migrate under the one that is running.
        try:
            listener = servers.listen(host, port)
        except (OSError, TypeError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from None
        call_command("migrate", interactive=False, verbosity=0)
        collect_if_changed()
        following.follow_restored()
        self.stdout.write(f"Data folder: {settings.DATA}")
        for role, name, password in load_demo() if demo else []:
            self.stdout.write(f"Demo {role}: sign in as {name}, password {password}")
        self.announce(host, listener.getsockname()[1])
        if workers > 1:
            servers.serve_in_several(listener, workers)
        else:
            servers.serve_in_one_process(listener)

    def announce(self, host: str, port: int) -> None:
        everywhere = host == "0.0.0.0"
        if everywhere:
            hosts = servers.local_addresses() or ["127.0.0.1"]
        else:
            hosts = [f"[{host}]" if ":" in host else host]
        first, *others = (f"http://{name}:{port}/" for name in hosts)
        if everywhere and hosts != ["127.0.0.1"]:
            settings.NETWORK_URL = first.rstrip("/")
        if settings.SITE_URL:
            self.stdout.write(f"Public address: {settings.SITE_URL}/")
        elif everywhere:
            self.stdout.write("Phones on this network can scan:")
            segno.make(first).terminal(sys.stdout, border=2, compact=True)
        for other in others:
            self.stdout.write(f"Also at {other}")
        self.stdout.write(f"Serving at {first} (Ctrl+C stops it)")
        self.stdout.flush()
