from django import template
from django.http import HttpRequest

from core.unsent import Unsent, unsent_form

register = template.Library()


@register.simple_tag
def unsent_of(request: HttpRequest) -> Unsent:
    return unsent_form(request)
