from typing import Any

from django.conf import settings
from django.utils import translation
from drf_spectacular.views import SpectacularAPIView


class EnglishSchemaView(SpectacularAPIView):
    """The reference is in English. Otherwise its labels alone would follow the reader."""

    schema = None

    def get(self, *args: Any, **kwargs: Any) -> Any:
        with translation.override(settings.LANGUAGE_CODE):
            return super().get(*args, **kwargs)  # type: ignore[no-untyped-call]
