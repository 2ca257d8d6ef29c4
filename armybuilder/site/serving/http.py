"""Two points of HTTP that Django leaves to the server, and that not every server sees to."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

from armybuilder.rules import limits


class Application:
    def __init__(self) -> None:
        self.django = get_wsgi_application()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        _measure_chunked_body(environ)
        response = self.django(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return response
        # A proxy would read a body after HEAD as the start of the next answer.
        response.close()
        return []


def takes_a_picture(path: str) -> bool:
    return path.endswith(("/picture/", "/photos/"))


def most_bytes(path: str) -> int:
    """The largest body that is read at all. A picture's has some room for the rest of its form."""
    if takes_a_picture(path):
        return limits.PICTURE_BYTES + limits.FILE_BYTES
    return limits.REQUEST_BYTES


def _measure_chunked_body(environ: WSGIEnvironment) -> None:
    """Django reads a body that has no Content-Length as empty."""
    chunked = "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower()
    if chunked and not environ.get("CONTENT_LENGTH"):
        # One byte past the limit is enough to have it refused.
        body = environ["wsgi.input"].read(most_bytes(environ.get("PATH_INFO", "")) + 1)
        environ["wsgi.input"] = BytesIO(body)
        environ["CONTENT_LENGTH"] = str(len(body))
