from uuid import uuid4

from django import template
from django.db.models import Sum
from django.utils.html import format_html

from accounts.current import Viewer
from garage.campaigns.purses import subject_of
from league.models import Entry, Season

register = template.Library()
register.filter("subject", subject_of)


@register.simple_tag
def once() -> str:
    """Put in a form, so that sending it twice has one effect."""
    return format_html('<input type="hidden" name="key" value="{}">', uuid4().hex)


@register.simple_tag
def own_purse(viewer: Viewer, season: Season) -> Entry | None:
    """The viewer's entry, with its `funds`."""
    if viewer.pk is None:
        return None
    entries = season.entries.filter(driver__user=viewer.pk)
    return entries.annotate(funds=Sum("ledger__amount")).order_by("pk").first()
