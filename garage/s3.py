"""Photos in an S3-compatible bucket. Only a site that uses one imports this."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from django.utils.translation import gettext as _
from storages.backends.s3 import S3Storage

from core.errors import Unavailable
from core.outage import Outage

logger = logging.getLogger(__name__)

BYTES_IN_MEMORY = 2 * 1024 * 1024


class Bucket(S3Storage):  # type: ignore[misc]
    """Raises `FileNotFoundError` for a missing file and `Unavailable` for any other failure."""

    def __init__(self, **settings: Any) -> None:
        config = Config(
            connect_timeout=2,
            read_timeout=5,
            retries={"mode": "standard", "total_max_attempts": 2},
            signature_version="s3v4",
            s3={"addressing_style": "path" if settings.get("endpoint_url") else "auto"},
            # Not every compatible server knows Amazon's newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        super().__init__(client_config=config, **settings)
        self._outage = Outage()

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        """Download it now, so that a failure cannot pass for a broken image or cut a response."""
        copy = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115 (the caller closes it)
        with self._answering():
            copyfileobj(self._object(name).get()["Body"], copy)
        copy.seek(0)
        return File(copy, name)

    def _save(self, name: str, content: "File[Any]") -> str:
        with self._answering():
            return str(super()._save(name, content))

    def delete(self, name: str) -> None:
        with self._answering():
            self._object(name).delete()  # The inherited method overlooks a missing bucket.

    def exists(self, name: str) -> bool:
        with self._answering():
            return bool(super().exists(name))

    def size(self, name: str) -> int:
        with self._answering():
            return int(super().size(name))

    def listdir(self, name: str) -> Any:
        with self._answering():
            return super().listdir(name)

    def _object(self, name: str) -> Any:
        return self.bucket.Object(self._normalize_name(name))

    @contextmanager
    def _answering(self) -> Iterator[None]:
        message = _("The photo storage is not answering. Nothing was changed: try again shortly.")
        # Otherwise one page of thumbnails would leave every thread waiting for a timeout.
        if not self._outage.should_try():
            raise Unavailable(message)
        try:
            yield
        except (ClientError, BotoCoreError, Boto3Error) as error:
            if isinstance(error, ClientError) and error.response["Error"]["Code"] == "NoSuchKey":
                self._outage.end()
                raise FileNotFoundError from error
            self._outage.begin()
            logger.error("The bucket %s failed: %s", self.bucket_name, error)
            raise Unavailable(message) from error
        self._outage.end()
