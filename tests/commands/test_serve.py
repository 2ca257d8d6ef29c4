import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from json import dumps, loads
from tempfile import gettempdir
from urllib.request import ProxyHandler, Request, build_opener

from ..clients import pdf_pages

fetch = build_opener(ProxyHandler({})).open


@contextmanager
def serving(environment):
    # .ci/check-install names a copy that is installed elsewhere.
    installed = environment.get("INSTALLED_COMMAND")
    command = [*([installed] if installed else [sys.executable, "-m", "armybuilder"]), "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, env=environment, cwd=gettempdir(), stdout=subprocess.PIPE, text=True) as server:
        try:
            said = ""
            for line in server.stdout:
                said += line
                if "Serving at" in line:
                    break
            yield re.search(r"http://\S+", said)[0], re.findall(r"sign in as (\S+), password (\S+)", said)
        finally:
            server.terminate()


def demo_armies(url, name, password):
    token = loads(fetch(f"{url}api/v1/tokens/", dumps({"username": name, "password": password}).encode()).read())
    listed = loads(fetch(Request(f"{url}api/v1/armies/", headers={"Authorization": f"Bearer {token['token']}"})).read())
    pdf = Request(f"{url}api/v1/armies/{listed['results'][0]['id']}/export.pdf")
    pdf.add_header("Authorization", f"Bearer {token['token']}")
    assert "Хатамото" in pdf_pages(fetch(pdf).read())[0]
    return [(army["id"], army["report"]["legal"]) for army in listed["results"]]


def test_serve_sets_itself_up_and_loads_the_demo_once(environment):
    with serving(environment) as (url, sign_ins):
        assert fetch(f"{url}healthz").status == 200
        page = fetch(Request(url, headers={"Accept-Language": "ru"})).read().decode()
        assert "Маруяма" in page
        style = fetch(Request(url + re.search(r"static/site\.\w+\.css", page)[0], headers={"Accept-Encoding": "gzip"}))
        assert (style.headers["Content-Encoding"], "immutable" in style.headers["Cache-Control"]) == ("gzip", True)
        armies = demo_armies(url, *sign_ins[-1])
        assert {legal for _id, legal in armies} == {True}
    with serving(environment) as (url, again):
        assert (again, demo_armies(url, *again[-1])) == (sign_ins, armies)


def test_a_taken_port_gets_a_remedy(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--port", taken.getsockname()[1])
    assert (done.returncode, "Choose another --host or --port" in done.stderr) == (1, True)


def test_a_folder_that_cannot_be_made_gets_a_remedy(run, tmp_path):
    (tmp_path / "data").touch()
    assert "Set ARMYBUILDER_DATA" in run("serve").stderr
