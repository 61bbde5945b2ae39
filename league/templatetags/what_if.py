from django import template

from league.queries.what_if import other_crowns

register = template.Library()
register.simple_tag(other_crowns)
