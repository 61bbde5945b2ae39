"""Is this legal?"""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.forms.checker import CheckForm
from league.models import Role
from league.queries.sheet import load_sheet
from league.queries.shelf import Shelf, league_shelf, ready_shelf, series_shelf
from league.views.access import LeagueRequest, Request, admits, get_series
from scoring.jokers import AFTERWARDS
from scoring.melds import NUMBERS
from scoring.tile_set import FEWEST_SEATS
from scoring.tiles import COLOUR_NAMES


@require_safe
def ready_checker(request: Request) -> HttpResponse:
    return _checker(request, ready_shelf())


@admits(Role.VIEWER)
@require_safe
def league_checker(request: LeagueRequest) -> HttpResponse:
    shelf = league_shelf(request.league, retired_too=True)
    chosen = request.GET.get("profile")
    return _checker(request, {k: v for k, v in shelf.items() if not v.retired or k == chosen})


@admits(Role.VIEWER)
@require_safe
def series_checker(request: LeagueRequest, series_id: int) -> HttpResponse:
    series = get_series(request, series_id)
    seats = len(load_sheet(series).playing)
    return _checker(request, series_shelf(series), seats=seats, series=series)


def _checker(
    request: Request, shelf: Shelf, *, seats: int = FEWEST_SEATS, **context: object
) -> HttpResponse:
    form = CheckForm(request.GET, shelf=shelf, seats=seats)
    context |= {
        "form": form,
        "answers": form.answers(),
        "afterwards": AFTERWARDS,
        "colours": COLOUR_NAMES,
        "numbers": NUMBERS,
    }
    template = "rules/checker.html#answer" if request.htmx else "rules/checker.html"
    return render(request, template, context)
