"""Each game's shop, and what a campaign asks of its races."""

from garage import heat, kessel
from garage.campaigns.shop import EmptyShop, Shop
from garage.heat.shop import HeatShop
from garage.kessel.shop import KesselShop
from garage.models import Campaign
from league.models import Season
from rules.game import Json

SHOPS: dict[str, Shop] = {heat.GAME: HeatShop(), kessel.GAME: KesselShop()}


def shop_of(campaign: Campaign) -> Shop:
    return SHOPS.get(campaign.season.game, EmptyShop())


def required_options(season: Season) -> Json:
    """Options that win over any others in the season's races."""
    has_shop = season.game in SHOPS and Campaign.objects.filter(season=season).exists()
    return SHOPS[season.game].race_options if has_shop else {}
