from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core import audit
from core.errors import Invalid, refusals_as_problems
from garage.models import Kit
from league.access import require_organiser
from league.models import Entry
from league.services.common import lock_unfinished
from rules.game import Json
from rules.games import SEASON_GAMES


@transaction.atomic
def record_kit(actor: User | None, entry: Entry, contents: Json) -> Kit:
    """Replace what an entry owns. No actor means the site, at the end of an online race."""
    season = entry.season
    if actor is not None:
        require_organiser(actor, season.league)
    lock_unfinished(season)
    if season.game not in SEASON_GAMES:
        raise Invalid("no_kits", _("In this game drivers keep no cards between races."))
    with refusals_as_problems("contents"):
        contents = SEASON_GAMES[season.game].check_kit(contents)
    kit, _is_new = Kit.objects.update_or_create(entry=entry, defaults={"contents": contents})
    audit.record(actor, "kit.recorded", kit, league_id=season.league_id, contents=contents)
    return kit
