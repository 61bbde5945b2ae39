"""Profiles side by side."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.models import Role
from league.queries.shelf import Shelf, league_shelf, ready_shelf
from league.views.access import LeagueRequest, Request, admits
from scoring.comparison import compare


@require_safe
def ready_comparison(request: Request) -> HttpResponse:
    return _comparison(request, ready_shelf())


@admits(Role.VIEWER)
@require_safe
def league_comparison(request: LeagueRequest) -> HttpResponse:
    return _comparison(request, league_shelf(request.league, retired_too=True))


def _comparison(request: Request, shelf: Shelf) -> HttpResponse:
    ticked = request.GET.getlist("profile")
    sides = [named for key, named in shelf.items() if key in ticked]
    rows = compare([side.rules for side in sides])
    context = {
        "shelf": [named for named in shelf.values() if not named.retired or named in sides],
        "sides": sides,
        "different": [row for row in rows if row.differs],
        "alike": [row for row in rows if not row.differs],
    }
    template = "rules/compare.html#comparison" if request.htmx else "rules/compare.html"
    return render(request, template, context)
