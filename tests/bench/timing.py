"""Whole requests, through the WSGI application and all its middleware."""

import gzip
import io
import json
import re
import secrets
import tracemalloc
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from django.core.wsgi import get_wsgi_application
from django.db import connection

from ..clients import Pages

APPLICATION = get_wsgi_application()
CSRF = "a" * 32


class Browser:
    def __init__(self, user):
        self.cookie = f"sessionid={Pages(user).cookies['sessionid'].value}; csrftoken={CSRF}"

    def send(self, path, body=None, status=200, kind="application/x-www-form-urlencoded"):
        said = []
        environment = {
            "REQUEST_METHOD": "GET" if body is None else "POST",
            "PATH_INFO": path.partition("?")[0],
            "QUERY_STRING": path.partition("?")[2],
            "SERVER_NAME": "localhost",
            "SERVER_PORT": "80",
            "CONTENT_TYPE": kind,
            "CONTENT_LENGTH": str(len(body or b"")),
            "HTTP_COOKIE": self.cookie,
            "HTTP_X_CSRFTOKEN": CSRF,
            "HTTP_ACCEPT_LANGUAGE": "ru",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "wsgi.input": io.BytesIO(body or b""),
            "wsgi.url_scheme": "http",
        }
        response = APPLICATION(environment, lambda line, headers: said.append(int(line[:3])))
        content = b"".join(response)
        response.close()
        assert said == [status], (path, said)
        return content

    def edit(self, army, edit):
        return self.send(f"/armies/{army}/edit/", edit_body(edit))


def edit_body(edit):
    return urlencode({"edit": json.dumps(edit), "idempotency_key": secrets.token_hex(), "revision": 10**8}).encode()


def seen_on(page):
    """What a waiting page sends when it asks."""
    return re.search(r'name="seen"\s+value="([^"]+)"', gzip.decompress(page).decode())[1]


def seconds(work, *arguments):
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def beside(work, nothing, runs=60, before=lambda: None):
    """The medians of both, taken turn about, so that a busy machine slows them alike."""
    for _ in range(3):
        work()
    pairs = []
    for _ in range(runs):
        before()
        pairs.append((seconds(work), median(seconds(nothing) for _ in range(5))))
    return tuple(map(median, zip(*pairs, strict=True)))


def queries(work):
    seen = []
    with connection.execute_wrapper(lambda execute, sql, *rest: seen.append(sql) or execute(sql, *rest)):
        work()
    return len(seen)


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
