"""The site as a program and as a browser see it."""

import html
import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections
from django.test import Client

from armybuilder.accounts.services import issue_token


class Api:
    def __init__(self, user=None, token=None):
        token = token or (user and issue_token(user, "test")[1])
        self.user = user
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, body=None, **headers):
        raw = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        headers = {**self.headers, **{name.replace("_", "-"): value for name, value in headers.items()}}
        client = Client(enforce_csrf_checks=True)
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


class Pages(Client):
    def __init__(self, user=None, **options):
        super().__init__(**options)
        if user:
            self.force_login(user)

    def text(self, path, **options):
        response = self.get(path, **options)
        assert response.status_code == 200
        return text_of(response)

    def edit(self, army_id, edit, revision=999, once=None, open=""):
        fields = {"edit": json.dumps(edit), "revision": revision, "once": once or secrets.token_hex(), "open": open}
        return self.post(f"/armies/{army_id}/edit/", fields, headers={"HX-Request": "true"})

    def opened(self, army_id, rows):
        return self.post(f"/armies/{army_id}/edit/", {"open": rows, "revision": 999}, headers={"HX-Request": "true"})


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def notice_of(response):
    outcome, message = re.search(r'data-outcome="(.*?)" data-message="(.*?)"', response.text).groups()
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
