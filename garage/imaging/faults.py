from django.db.models import TextChoices
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from garage import limits


class Fault(TextChoices):
    NOT_A_PICTURE = (
        "not_a_picture",
        _("It is not a JPEG, HEIC, PNG, WebP, AVIF, GIF or TIFF picture."),
    )
    DAMAGED = "damaged", _("The file is damaged or cut short.")
    TOO_LARGE = (
        "too_large",
        format_lazy(_("It is over {limit} MB."), limit=limits.MAX_PHOTO_MEGABYTES),
    )
    TOO_MANY_PIXELS = (
        "too_many_pixels",
        format_lazy(_("It is over {limit} megapixels."), limit=limits.MAX_PHOTO_MEGAPIXELS),
    )
    NO_ROOM = (
        "no_room",
        format_lazy(
            _("A vehicle may have {limit} photos. Remove one first."),
            limit=limits.MAX_PHOTOS_PER_VEHICLE,
        ),
    )
    GAVE_UP = "gave_up", _("It could not be processed. Try a smaller copy.")


class Unusable(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault
