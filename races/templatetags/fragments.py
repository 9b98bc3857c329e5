from django import template

from races.fragments import fragment

register = template.Library()
register.simple_tag(fragment)
