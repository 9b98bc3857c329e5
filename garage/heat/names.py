"""What upgrades and sponsors are called."""

from django.utils.translation import gettext_lazy

FAMILIES = {
    "air-intake": gettext_lazy("Air intake"),
    "body": gettext_lazy("Body"),
    "brakes": gettext_lazy("Brakes"),
    "cooling": gettext_lazy("Radiator"),
    "four-wheel-drive": gettext_lazy("4WD"),
    "front-wing": gettext_lazy("Front wing"),
    "fuel": gettext_lazy("Fuel"),
    "gas-pedal": gettext_lazy("Throttle"),
    "rpm": gettext_lazy("Revs"),
    "sponsor": gettext_lazy("Sponsor"),
    "suspension": gettext_lazy("Springs"),
    "turbo": gettext_lazy("Turbo"),
    "tyres": gettext_lazy("Tyres"),
    "wings": gettext_lazy("Wings"),
}
MARKS = "ABCDEFG"
"""Tell the cards of a family apart. A number would be read as the speed."""


def family_name(card: str) -> str:
    return str(FAMILIES[card.rpartition("-")[0]])


def card_name(card: str) -> str:
    return f"{family_name(card)} {MARKS[int(card.rpartition('-')[2]) - 1]}"
