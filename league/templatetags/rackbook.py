"""Tags and filters that every template has."""

from functools import lru_cache
from uuid import uuid4

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league.figures import figure, ordinal, points

register = template.Library()
register.filter(figure)
register.filter(ordinal)
register.filter(points)


# Every page has the same assets and tabs, and working them out took a fifth of a sheet's time.
@register.simple_tag
@lru_cache(maxsize=256)
def asset(path: str) -> str:
    """`static`, remembered."""
    return static(path)


@register.simple_tag
@lru_cache(maxsize=4096)
def address(name: str, *args: str | int) -> str:
    """`url`, remembered."""
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def form_keys(context: template.Context) -> SafeString:
    """What every POST form carries: the CSRF token, and the key that makes a retry harmless."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        uuid4().hex,
    )
