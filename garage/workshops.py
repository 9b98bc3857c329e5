"""The games that have builds, by key."""

from django.utils.translation import gettext as _

from core.errors import Invalid
from garage import kessel
from garage.kessel.workshop import KesselWorkshop
from garage.workshop import Workshop

WORKSHOPS: dict[str, Workshop] = {kessel.GAME: KesselWorkshop()}


def require_workshop(game: str) -> Workshop:
    if game not in WORKSHOPS:
        raise Invalid("game_has_no_builds", _("That game has no builds or price lists."))
    return WORKSHOPS[game]
