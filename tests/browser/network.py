"""A proxy between the browser and the site. The browser's own offline switch spares its cache and service worker."""

from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event
from urllib.parse import urlsplit


class Network(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site_url):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site = urlsplit(site_url).netloc
        self.url = f"http://localhost:{self.server_port}"
        self.is_cut = False
        self.cuts_posts = False
        self.loses_next_answer = False
        # Cleared, it holds every POST back, as a slow network does.
        self.flowing = Event()
        self.flowing.set()
        # The addresses of the POSTs that reached the site.
        self.posts = []

    def cut(self):
        self.is_cut = True

    def cut_posts(self):
        """A weak signal: pages load, and changes do not get through."""
        self.is_cut = False
        self.cuts_posts = True

    def lose_next_answer(self):
        """The next POST arrives, and the network is cut before its answer."""
        self.loses_next_answer = True

    def mend(self, *pages):
        """The pages are told so, which saves waiting for their next try."""
        self.is_cut = self.cuts_posts = False
        for page in pages:
            page.evaluate("sender.send()")


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        network, is_post = self.server, self.command == "POST"
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if network.is_cut or (is_post and network.cuts_posts):
            return
        if is_post:
            network.flowing.wait(15)
        with closing(HTTPConnection(network.site)) as site:
            site.request(self.command, self.path, body, dict(self.headers))
            answer = site.getresponse()
            content = answer.read()
        if is_post:
            network.posts.append(self.path)
        if is_post and network.loses_next_answer:
            network.loses_next_answer = False
            network.cut()
            return
        # The page may have been left meanwhile.
        with suppress(ConnectionError):
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "connection":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = relay
