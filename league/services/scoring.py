from collections.abc import Mapping
from decimal import Decimal
from typing import Unpack

from django.db import transaction

from accounts.models import User
from league.models import Round, Season
from league.services.rounds import edit_round
from league.services.seasons import SeasonDetails, edit_season


@transaction.atomic
def set_scoring(
    actor: User,
    season: Season,
    multipliers: Mapping[Round, Decimal],
    **changes: Unpack[SeasonDetails],
) -> Season:
    """Change a season's scoring and its rounds' multipliers together, or not at all."""
    edit_season(actor, season, **changes)
    for round, multiplier in multipliers.items():
        if multiplier != round.multiplier:
            edit_round(actor, round, multiplier=multiplier)
    return season
