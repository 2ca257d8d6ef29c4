"""waitress for one process, anywhere; gunicorn for several."""

import gc
import os
import signal
import socket
import sys
from importlib import import_module
from ipaddress import ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.db import connection
from waitress.server import create_server

from armybuilder.rules import limits

from . import background
from .http import Application

_THREADS = 4


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024)


def local_addresses() -> list[str]:
    """This machine's on the local network, the likeliest first: home routers give 192.168, containers 172."""
    usable = []
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if own.is_IPv4 and not (ip_address(str(own.ip)).is_loopback or ip_address(str(own.ip)).is_link_local):
                usable.append(str(own.ip))
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def _load_application() -> Application:
    application = Application()
    import_module(settings.ROOT_URLCONF)
    # The code stays for good, and every thread waits while the collector goes through it.
    gc.freeze()
    background.start()
    return application


def serve_in_one_process(listener: socket.socket) -> None:
    server = create_server(
        _load_application(),
        sockets=[listener],
        threads=2 * _THREADS,
        connection_limit=500,
        # Well past our own limit, so that an oversized body gets our message rather than the server's.
        max_request_body_size=32 * limits.FILE_BYTES,
        asyncore_use_poll=True,
        # Our middleware decides which of them to believe.
        clear_untrusted_proxy_headers=False,
    )
    # waitress finishes the requests in hand when it is asked to exit.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    server.run()


def serve_in_several(listener: socket.socket, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    options = {
        "bind": f"fd://{os.dup(listener.fileno())}",
        "workers": workers,
        "threads": _THREADS,
        "loglevel": "warning",
        "secure_scheme_headers": {},
        "control_socket_disable": True,
    }

    class Server(BaseApplication):
        def load_config(self) -> None:
            config: Any = self.cfg
            for key in options.keys() & config.settings.keys():
                config.set(key, options[key])

        def load(self) -> Any:
            return _load_application()

    # No connection may be shared across the fork.
    connection.close()
    getattr(connection, "close_pool", lambda: None)()
    Server().run()
