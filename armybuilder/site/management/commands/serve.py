import signal
import sys
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from armybuilder.rules import limits
from armybuilder.site.demo import load_demo
from armybuilder.site.static_files import collect_if_changed


class Command(BaseCommand):
    help = "Prepares the data folder and its database, then serves the site."
    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the local network")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--demo", action="store_true", help="load the demo once, and print its sign-ins")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"{port} is not a port. Choose one from 0 to 65535.")
        call_command("migrate", interactive=False, verbosity=0)
        collect_if_changed()
        sign_ins = load_demo() if demo else []
        try:
            server: Any = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                connection_limit=500,
                # Well past our own limit, so that an oversized body gets our message rather than the server's.
                max_request_body_size=32 * limits.FILE_BYTES,
                asyncore_use_poll=True,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from None
        port = server.effective_port if hasattr(server, "effective_port") else server.effective_listen[0][1]
        self.stdout.write(f"Data folder: {settings.DATA}")
        for role, name, password in sign_ins:
            self.stdout.write(f"Demo {role}: sign in as {name}, password {password}")
        self.stdout.write(f"Serving at http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl+C stops it)")
        self.stdout.flush()
        # waitress finishes the requests in hand when it is asked to exit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()
