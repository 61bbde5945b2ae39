"""The referee's page, and the views that read a photo for it."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.access.guards import LeagueRequest, Request, admits, get_series
from league.models import Role, Series
from league.photos.answers import table_answer
from league.photos.limits import MOST_BYTES, MOST_PIXELS, TooLarge
from league.play.queries.sheets import load_sheet
from league.referee.forms import RefereeForm
from league.referee.queries.solving import Piece
from league.rules.queries.options import league_options, ready_options, rules_of_series
from league.web.methods import post_only
from scoring.tiles.notation import COLOURS, JOKER_TILE, NUMBERS, SPECIAL_JOKERS, Tile

# Each colour's keys end in one kind of joker.
KEYS = [
    Piece(tile)
    for colour, joker in zip(COLOURS, (JOKER_TILE, *SPECIAL_JOKERS), strict=True)
    for tile in (*(Tile(colour, number) for number in NUMBERS), joker)
]


@require_safe
def ready_referee(request: Request) -> HttpResponse:
    return _page(request, RefereeForm(request.GET, options=ready_options()))


@admits(Role.VIEWER)
@require_safe
def league_referee(request: LeagueRequest) -> HttpResponse:
    form = RefereeForm(request.GET, options=league_options(request.league))
    return _page(request, form, photo_url=reverse("referee_photo", args=[request.league.pk]))


@admits(Role.VIEWER, at_table=True)
@require_safe
def series_referee(request: LeagueRequest, series_id: int) -> HttpResponse:
    series = get_series(request, series_id)
    photo_url = reverse("series_referee_photo", args=[request.league.pk, series.pk])
    return _page(request, _series_form(request, series), series=series, photo_url=photo_url)


@admits(Role.SCORER)
@post_only
def league_photo(request: LeagueRequest) -> HttpResponse:
    return _reading(request, RefereeForm(request.GET, options=league_options(request.league)))


@admits(Role.SCORER, at_table=True)
@post_only
def series_photo(request: LeagueRequest, series_id: int) -> HttpResponse:
    return _reading(request, _series_form(request, get_series(request, series_id)))


def _series_form(request: LeagueRequest, series: Series) -> RefereeForm:
    own = rules_of_series(series)
    return RefereeForm(request.GET, options={own.key: own}, sheet=load_sheet(series))


def _page(request: Request, form: RefereeForm, **context: object) -> HttpResponse:
    context |= {"form": form, "answer": form.answer()}
    if request.htmx:
        return render(request, "referee/answer.html", context)
    limits = {"most_bytes": MOST_BYTES, "most_pixels": MOST_PIXELS, "too_large": TooLarge()}
    return render(request, "referee/referee.html", context | limits | {"keys": KEYS})


def _reading(request: Request, form: RefereeForm) -> HttpResponse:
    """Answer with the melds in the picture that is the request's body."""
    if not form.is_valid():
        raise Http404
    return table_answer(request, form.rules)
