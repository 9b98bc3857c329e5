"""The WSGI application."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http.response import HttpResponseBase

from core.queue import Nudge, holding_nudges, release

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitwall.settings")

BLOCK_BYTES = 64 * 1024

_django = get_wsgi_application()


@dataclass(frozen=True)
class _ThenNudging:
    """A response whose nudges follow it, so that nobody waits for the broker or for a worker."""

    response: HttpResponseBase
    nudges: list[Nudge]

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.response)

    def close(self) -> None:
        """The server calls this when it has sent the response, or has lost the client."""
        try:
            self.response.close()
        finally:
            release(self.nudges)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    with holding_nudges() as nudges:
        response = _respond(environ, start_response)
    return _ThenNudging(response, nudges) if nudges else response


def _respond(environ: WSGIEnvironment, start_response: StartResponse) -> HttpResponseBase:
    if "HTTP_TRANSFER_ENCODING" not in environ:
        return _django(environ, start_response)
    # Django takes a body without a Content-Length for an empty one, so measure a chunked one first.
    with SpooledTemporaryFile(max_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
        stream = environ["wsgi.input"]
        while body.tell() <= settings.MAX_UPLOAD_BYTES and (block := stream.read(BLOCK_BYTES)):
            body.write(block)
        environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
        body.seek(0)
        return _django(environ, start_response)
