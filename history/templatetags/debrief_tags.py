from django import template

from accounts.current import Viewer
from history.debriefs import readable_by
from races.models import Race

register = template.Library()


@register.filter
def has_debrief_of(viewer: Viewer, race: Race) -> bool:
    return readable_by(viewer).filter(race=race).exists()
