"""The site as a program and as a browser see it."""

import base64
import html
import io
import json
import re
import secrets
import zipfile
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from threading import Barrier

from django.db import connection, connections
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from armybuilder.accounts.services import issue_token


class Api:
    def __init__(self, user=None, token=None):
        token = token or (user and issue_token(user, "test")[1])
        self.user = user
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, body=None, **headers):
        raw = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        headers = {**self.headers, **{name.replace("_", "-"): value for name, value in headers.items()}}
        client = Pages(enforce_csrf_checks=True)
        return client.generic(method, f"/api/v1/{path}", raw, "application/json", headers=headers)

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.send("POST", path, body, **headers)

    def put(self, path, body, **headers):
        return self.send("PUT", path, body, **headers)

    def delete(self, path, **headers):
        return self.send("DELETE", path, **headers)

    def army(self, army_id):
        return ok(self.get(f"armies/{army_id}/"))

    def edit(self, army_id, op, **fields):
        return self.post(f"armies/{army_id}/edits/", {"op": op, **fields})


def ok(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def error(response):
    """The status and code of an answer in the error shape."""
    body = response.json()["error"]
    assert set(body) == {"code", "message", "details"}
    assert body["message"]
    return response.status_code, body["code"]


_HANDLERS = {}


class Pages(Client):
    def __init__(self, user=None, **options):
        super().__init__(**options)
        # Setting up the middleware takes longer than most requests.
        self.handler = _HANDLERS.setdefault(self.handler.enforce_csrf_checks, self.handler)
        if user:
            self.force_login(user)

    def text(self, path, **options):
        response = self.get(path, **options)
        assert response.status_code == 200
        return text_of(response)

    def fill(self, path, **changes):
        """Sends the page's own form as a browser would, with some fields changed."""
        return self.post(path, {**fields_of(self.get(path)), **changes})

    def correct(self, path, **changes):
        """Previews a correction, and applies it. Returns the preview's text."""
        preview = self.fill(path, **changes)
        assert 'id="preview"' in preview.text, text_of(preview)
        key = re.search(r'name="apply"\s+value="(\w+)"', preview.text)[1]
        assert self.post(path, {**fields_of(preview), "apply": key}).status_code == 302
        return text_of(preview)

    def edit(self, army_id, edit, revision=999, once=None, open=""):
        fields = {
            "edit": json.dumps(edit),
            "revision": revision,
            "idempotency_key": once or secrets.token_hex(),
            "open": open,
        }
        return self.post(f"/armies/{army_id}/edit/", fields, headers={"HX-Request": "true"})

    def opened(self, army_id, rows):
        return self.post(f"/armies/{army_id}/edit/", {"open": rows, "revision": 999}, headers={"HX-Request": "true"})


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self.open, self.in_main = {}, None, False

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.in_main |= tag == "main"
        # A control with no name is a script's, and one with a `form` belongs to another form.
        if tag in ("select", "textarea", "input") and ("name" not in given or "form" in given):
            return
        if tag in ("select", "textarea"):
            self.open = (tag, given["name"])
        elif tag == "option" and self.open and ("selected" in given or self.open[1] not in self.fields):
            self.fields[self.open[1]] = [given["value"]]
        elif tag == "input" and self.in_main and given.get("type") != "file":
            box = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not box:
                self.fields.setdefault(given["name"], []).append(given.get("value", "on" if box else ""))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if self.open and tag == self.open[0]:
            self.open = None


def fields_of(response):
    assert response.status_code == 200, text_of(response)
    parser = _Fields()
    parser.feed(response.text)
    return parser.fields


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def notice_of(response):
    outcome, message = re.search(r'data-outcome="(.*?)"\s+data-message="(.*?)"', response.text).groups()
    return outcome, html.unescape(message)


def at_once(*actions):
    """Runs each action in a thread of its own, all from the same moment."""
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        assert action().status_code == 200
    return len(queries)


def pdf_pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def progress_lines(response):
    return [json.loads(line) for line in response.getvalue().splitlines()]


def readable(response):
    """All the text in an answer, be it a page, a PDF or an archive."""
    if response.streaming:
        last = progress_lines(response)[-1]
        return "\n".join([last["name"], *pdf_pages(base64.b64decode(last["file"]))])
    if response.get("Content-Type") in ("image/jpeg", "image/png"):
        return response.content.decode("latin-1")
    if response.content.startswith(b"%PDF"):
        return "\n".join(pdf_pages(response.content))
    if response.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            return "".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    # The token's random letters now and then spell a short name.
    return re.sub(r'(name="csrfmiddlewaretoken" value=")[A-Za-z0-9]{64}"', r'\1"', response.text)
