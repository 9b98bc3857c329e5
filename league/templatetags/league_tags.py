from django import template

from league import access

register = template.Library()

register.filter("organises", access.is_organiser)
register.filter("judges", access.is_judge)
register.filter("driver_in", access.driver_of)
register.filter("acts_for", access.acts_for)
