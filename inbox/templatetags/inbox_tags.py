from django import template

from accounts.models import User
from inbox import services, words

register = template.Library()
register.filter(words.headline)
register.filter(words.detail)


@register.filter
def unread_count(user: User) -> int:
    return services.unread(user).count()
