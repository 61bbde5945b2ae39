"""The “Is this legal?” page: without a league, for a league, and for a series."""

import json

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access.guards import LeagueRequest, Request, admits, get_series
from league.models import Role
from league.play.queries.sheets import load_sheet
from league.rules.forms.checker import CheckForm
from league.rules.queries.options import RulesOptions, league_options, ready_options, series_options
from league.web.translation import translated
from scoring.jokers import AFTER_FREEING
from scoring.tiles.notation import COLOURS, JOKER_KINDS, NUMBERS, SPECIAL_JOKERS, Tile
from scoring.tiles.tile_set import FEWEST_SEATS


@require_safe
def ready_checker(request: Request) -> HttpResponse:
    return _checker(request, ready_options())


@admits(Role.VIEWER)
@require_safe
def league_checker(request: LeagueRequest) -> HttpResponse:
    options = league_options(request.league, retired_too=True)
    chosen = request.GET.get("profile")
    offered = {key: one for key, one in options.items() if not one.retired or key == chosen}
    return _checker(request, offered)


@admits(Role.VIEWER)
@require_safe
def series_checker(request: LeagueRequest, series_id: int) -> HttpResponse:
    series = get_series(request, series_id)
    seats = len(load_sheet(series).playing)
    return _checker(request, series_options(series), seats=seats, series=series)


def _tile_keys() -> dict[str, object]:
    """Return the context of `rules/tile_keys.html`."""
    # Each colour has its tiles' names as JSON, for the script that relabels the number keys.
    colours = [
        (key, colour, json.dumps({n: translated(Tile(key, n).name) for n in NUMBERS}))
        for key, colour in COLOURS.items()
    ]
    special = [(tile.colour, JOKER_KINDS[tile.colour]) for tile in SPECIAL_JOKERS]
    return {"colours": colours, "numbers": NUMBERS, "special_jokers": special}


def _checker(
    request: Request, options: RulesOptions, *, seats: int = FEWEST_SEATS, **context: object
) -> HttpResponse:
    form = CheckForm(request.GET, options=options, seats=seats)
    context |= {
        "form": form,
        "answers": form.answers(),
        "afterwards": AFTER_FREEING,
        **_tile_keys(),
    }
    template = "rules/checker.html#answer" if request.htmx else "rules/checker.html"
    return render(request, template, context)
