from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core import rate

if TYPE_CHECKING:
    from rest_framework.views import APIView


class ApiThrottle(BaseThrottle):
    scope = "api"

    def allow_request(self, request: Request, view: "APIView") -> bool:
        self.seconds = rate.seconds_to_wait(self.scope, request)
        return not self.seconds

    def wait(self) -> float:
        return self.seconds


class CredentialsThrottle(ApiThrottle):
    """For routes that take a password or a private link."""

    scope = "credentials"
