"""An inspection's lines, each with the place on a photo that its owner pinned."""

from dataclasses import dataclass

from garage.models import Inspection, Photo

CLOSE_UP = 0.3  # Of the photo's shorter side.


@dataclass(frozen=True)
class Marker:
    number: int
    photo: Photo
    x: float
    y: float

    @property
    def left(self) -> str:
        return f"{self.x:.2%}"

    @property
    def top(self) -> str:
        return f"{self.y:.2%}"

    @property
    def close_up(self) -> str:
        """An SVG view box about the pin, in the photo's pixels."""
        width, height = self.photo.width or 1, self.photo.height or 1
        side = CLOSE_UP * min(width, height)
        box = (self.x * width - side / 2, self.y * height - side / 2, side, side)
        return " ".join(f"{length:.1f}" for length in box)


@dataclass(frozen=True)
class Line:
    text: str
    marker: Marker | None


def pinned_lines(inspection: Inspection) -> list[Line]:
    photos = {photo.pk: photo for photo in inspection.photos.all() if photo.is_ready}
    pins = {pin["key"]: pin for pin in inspection.pins if pin["photo"] in photos}
    checks = inspection.checks
    pinned = [pins[check.key] for check in checks if check.key in pins]
    markers = {
        pin["key"]: Marker(number, photos[pin["photo"]], pin["x"], pin["y"])
        for number, pin in enumerate(pinned, 1)
    }
    return [Line(check.text, markers.get(check.key)) for check in checks]
