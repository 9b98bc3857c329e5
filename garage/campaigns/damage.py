"""Lasting damage, which an entry carries from race to race as its kit."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from garage.models import Campaign, Kit
from league.models import Entry, Season
from rules.games import DAMAGE_GAMES

NAMES = {"speed": _("Top speed"), "acceleration": _("Acceleration"), "braking": _("Braking")}


@dataclass(frozen=True)
class Wear:
    figure: str
    name: str
    points: int


def carries_damage(season: Season) -> bool:
    campaigns = Campaign.objects.filter(season=season, lasting_damage=True)
    return season.game in DAMAGE_GAMES and campaigns.exists()


def damage_of(entry: Entry) -> dict[str, int]:
    """The points lost from each figure."""
    kit = Kit.objects.filter(entry=entry).first()
    return dict.fromkeys(NAMES, 0) | (kit.contents if kit else {})


def wear_of(entry: Entry) -> list[Wear]:
    lost = damage_of(entry) if carries_damage(entry.season) else {}
    return [Wear(figure, str(NAMES[figure]), points) for figure, points in lost.items() if points]
