"""The manual's own nginx and Caddy examples, in front of both servers, on loopback."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from ..servers import Server
from .programs import free_port, require_program, running

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", HOSTING, re.DOTALL)[1]


def nginx(folder, port, upstream):
    server = example("nginx").replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8000", f":{upstream}")
    server = server.replace("/etc/letsencrypt/live/club.example", str(folder))
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    (folder / "config").write_text(f"{main} http {{ access_log off; {paths} {server} }}")
    return [require_program("nginx"), "-e", "stderr", "-c", folder / "config"]


def caddy(folder, port, upstream):
    local = f"club.example:{port} {{\nbind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem"
    site = example("caddyfile").replace("club.example {", local).replace(":8000", f":{upstream}")
    (folder / "config").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
    return [require_program("caddy"), "run", "--adapter", "caddyfile", "--config", folder / "config"]


class Client:
    """One connection, kept open as a browser keeps it."""

    def __init__(self, port, certificate):
        self.host = f"club.example:{port}"
        context = ssl.create_default_context(cafile=certificate)
        self.link = HTTPSConnection("127.0.0.1", port)
        plain = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.link.sock = context.wrap_socket(plain, server_hostname="club.example")
        self.token = ""

    def send(self, method, path, body=None, **headers):
        headers = {"Host": self.host, "Authorization": f"Bearer {self.token}", **headers}
        self.link.request(method, path, body, headers)
        response = self.link.getresponse()
        return response.status, response.read().decode()

    def post(self, path, body, chunked=False):
        content = json.dumps(body).encode()
        status, text = self.send("POST", f"/api/v1/{path}", iter([content[:3], content[3:]]) if chunked else content)
        assert status < 300, text
        return json.loads(text)


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_campaign_is_run_through_it(environment, tmp_path, proxy, workers):
    certificate, port = tmp_path / "fullchain.pem", free_port()
    make_certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=club.example"]
    make_certificate += ["-addext", "subjectAltName=DNS:club.example", "-out", certificate]
    subprocess.run([*make_certificate, "-keyout", tmp_path / "privkey.pem"], check=True, capture_output=True)
    environment.update(ARMYBUILDER_URL=f"https://club.example:{port}", ARMYBUILDER_PROXIES="1")
    own_folders = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with (
        Server(environment, "--workers", workers) as server,
        running(proxy(tmp_path, port, server.port), port, env=own_folders),
    ):
        client = Client(port, certificate)
        with closing(client.link):
            client.token = client.post("accounts/", {"username": "kenji", "password": "seven samurai"})["token"]
            campaign = client.post("campaigns/", {"name": "Kiso"})["id"]
            for _ in range(30):
                assert client.send("HEAD", "/rules/") == (200, "")
                assert client.post(f"campaigns/{campaign}/public/", {"on": False}, chunked=True)["public"] is None
            assert f"https://club.example:{port}/" in client.send("GET", f"/api/v1/campaigns/{campaign}/posts/")[1]

            form = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={'a' * 32}"}
            form["Origin"] = f"https://club.example:{port}"
            assert client.send("POST", "/armies/new/", f"clan=uchida&csrfmiddlewaretoken={'a' * 32}", **form)[0] == 302
