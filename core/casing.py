"""The case of translated words. Turkish has a dotted and a dotless i in each case.

Templates get these in place of Django's filters of the same names.
"""

from django import template
from django.utils.translation import get_language

register = template.Library()


@register.filter(is_safe=True)
def lower(words: object) -> str:
    text = str(words)
    return (text.replace("I", "ı").replace("İ", "i") if get_language() == "tr" else text).lower()


@register.filter(is_safe=True)
def capfirst(words: object) -> str:
    text = str(words)
    first = "İ" if text[:1] == "i" and get_language() == "tr" else text[:1].upper()
    return first + text[1:]
