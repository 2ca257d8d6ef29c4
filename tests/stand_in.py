"""A server on loopback that answers as a webhook, Discord or the Telegram Bot API would, and fails when told to."""

import json
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Event, Thread

BOT_TOKEN = "1560:made-up"


@dataclass
class Call:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        head = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        parts = message_from_bytes(head + self.body, policy=policy.HTTP).iter_parts()
        return {part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(self.path, headers, self.rfile.read(int(headers.get("content-length", 0))))
        with suppress(OSError):
            self.server.stand_in.answer(call)(self)

    def log_message(self, *args):
        pass


def reply(status=200, body=None, **headers):
    def send(handler):
        content = json.dumps({"ok": status < 300, **(body or {})}).encode()
        handler.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return send


def hang(handler):
    handler.server.stand_in.closing.wait(60)


def hang_up(handler):
    handler.connection.close()


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.stand_in.closing.wait(0.05):
        handler.wfile.write(b"a")


def flood(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    while not handler.server.stand_in.closing.is_set():
        handler.wfile.write(b"a" * 65536)


class StandIn:
    def __init__(self, port=0):
        self.calls = []
        # The next answers. After them, all is well.
        self.script = []
        self.updates, self.polls, self.poll_script = [], [], []
        self.open_polls = self.most_open_polls = 0
        self.long_polls = False
        self.changed, self.closing = Condition(), Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self.server.stand_in = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()

    def answer(self, call):
        with self.changed:
            if call.path.endswith("/getMe"):
                return reply(body={"result": {"username": "kiso_bot"}})
            if call.path.endswith("/getUpdates"):
                return self._poll(call.json)
            self.calls.append(call)
            self.changed.notify_all()
            return self.script.pop(0) if self.script else reply()

    def _poll(self, asked):
        self.polls.append(asked)
        if self.poll_script:
            return self.poll_script.pop(0)
        self.updates = [update for update in self.updates if update["update_id"] >= asked["offset"]]
        self.open_polls += 1
        self.most_open_polls = max(self.most_open_polls, self.open_polls)
        if self.long_polls:
            self.changed.wait_for(lambda: self.updates, 2)
        self.open_polls -= 1
        return reply(body={"result": self.updates})

    def write_to_the_bot(self, text, chat=77, title=None, language="en"):
        """A chat with a title is a group."""
        about = {"type": "group", "title": title} if title else {"type": "private", "first_name": "Kenji"}
        message = {"chat": {"id": chat, **about}, "from": {"language_code": language}, "text": text}
        with self.changed:
            self.updates.append({"update_id": 100 + len(self.polls) * 10 + len(self.updates), "message": message})
            self.changed.notify_all()

    def wait_for(self, condition, seconds=90):
        with self.changed:
            assert self.changed.wait_for(lambda: condition(self.calls), seconds), [call.body for call in self.calls]

    def texts(self, chat):
        sent = [call.json for call in self.calls if call.path.endswith("/sendMessage")]
        return [message["text"] for message in sent if message["chat_id"] == chat]
