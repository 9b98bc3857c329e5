"""The WSGI application."""

import os
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitwall.settings")

BLOCK_BYTES = 64 * 1024

_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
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
