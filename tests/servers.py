"""The real `serve` command, in a process of its own on loopback."""

import json
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from tempfile import gettempdir

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Server:
    def __init__(self, environment, *options, **popen):
        # .ci/check-install names a copy that is installed elsewhere.
        installed = environment.get("INSTALLED_COMMAND")
        command = [*([installed] if installed else [sys.executable, "-m", "armybuilder"]), "serve", "--port", "0"]
        self.process = subprocess.Popen(
            [*command, *options], env=environment, cwd=gettempdir(), stdout=subprocess.PIPE, encoding="utf-8", **popen
        )
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if "Serving at" in line:
                break
        self.port = int(re.search(r"Serving at http://\S+:(\d+)", self.said)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.communicate()

    def send(self, path, body=None, token="", method=None, **headers):
        """The status and the JSON of an API route; of any other, if the path starts with a slash."""
        link = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        try:
            path = path if path.startswith("/") else f"/api/v1/{path}"
            raw = body if isinstance(body, bytes | None) else json.dumps(body)
            link.request(method or ("GET" if body is None else "POST"), path, raw, headers)
            response = link.getresponse()
            content = response.read()
            return response.status, json.loads(content) if content.startswith(b"{") else content.decode()
        finally:
            link.close()

    def ok(self, *request, **headers):
        status, answer = self.send(*request, **headers)
        assert status < 300, answer
        return answer

    def upload(self, path, content, token, **fields):
        form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("photo.jpg", content), **fields})
        return self.ok(path, form, token, Content_Type=MULTIPART_CONTENT)

    def sign_up(self, name):
        return self.ok("accounts/", {"username": name, "password": "seven samurai"})["token"]

    def start_as_a_guest(self):
        secret = "a" * 32
        link = HTTPConnection("127.0.0.1", self.port, timeout=60)
        form = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={secret}"}
        with closing(link):
            link.request("POST", "/armies/new/", f"clan=uchida&csrfmiddlewaretoken={secret}", form)
            assert link.getresponse().status == 302
