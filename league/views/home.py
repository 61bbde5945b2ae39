"""The front door: starting a league, and starting its next series."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.actions.journal import Author
from league.actions.leagues import create_league
from league.actions.rate_limits import RateLimit
from league.actions.refusals import Refused
from league.actions.series import start_series
from league.forms.leagues import PastedLinkForm
from league.forms.seats import StartForm
from league.models import League, Role
from league.queries.links import links_held
from league.queries.players import regulars
from league.queries.profiles import default_profile
from league.queries.series import newest_first, sheets_in_play
from league.queries.sheet import load_sheets
from league.views.access import (
    LeagueRequest,
    Request,
    admits,
    author_of,
    client_address,
    request_key,
    require,
)
from scoring.profiles import READY_PROFILES

DEFAULT_LEAGUE_NAME = "Our league"
RETRY_TIME = timedelta(minutes=10)


@require_safe
def home(request: Request) -> HttpResponse:
    if held := links_held(request.keyring.secrets):
        return redirect(held[0].league)
    return new_league(request)


def new_league(request: Request) -> HttpResponse:
    profiles = {name: name for name in READY_PROFILES}
    form = StartForm(request.POST or None, profiles=profiles, default="Traditional")
    if form.is_valid():
        with form.showing_refusals():
            return _found_league(request, form)
    held = links_held(request.keyring.secrets)
    context = {
        "form": form,
        "link_form": PastedLinkForm(),
        "held": held,
        "locked_out": request.keyring.secrets and not held,
        "has_leagues": not settings.PUBLIC_URL and League.objects.exists(),
        "hosted": settings.PUBLIC_URL,
        "new_leagues": settings.NEW_LEAGUES,
    }
    return render(request, "home/new_league.html", context)


@transaction.atomic
def _found_league(request: Request, form: StartForm) -> HttpResponse:
    if not settings.NEW_LEAGUES:
        raise Refused("This Rackbook takes no new leagues.")
    RateLimit.NEW_LEAGUES.spend(client_address(request))
    # The id comes from the page's key, so a second tap on Start finds the same league.
    key = request_key(request)
    others = len(links_held(request.keyring.secrets))
    name = f"{DEFAULT_LEAGUE_NAME} {others + 1}" if others else DEFAULT_LEAGUE_NAME
    league = create_league(name=name, league_id=key[:12])
    repeated = league.changes.filter(key=key).exists()
    if timezone.now() - league.created_at > RETRY_TIME or (league.series.exists() and not repeated):
        raise Refused("This league was started earlier. Open its link to get back in.")
    change = start_series(
        Author(league, Role.KEEPER, key),
        seats=form.seats,
        profile=league.profiles.get(name=form.cleaned_data["profile"]),
        day=form.cleaned_data["day"],
    )
    request.keyring.hold(league.links.get(role=Role.KEEPER).secret)
    return redirect("sheet", league.pk, change.series_id)


@admits(Role.VIEWER)
def league_home(request: LeagueRequest) -> HttpResponse:
    league = request.league
    default = default_profile(league)
    profiles = {str(one.pk): one for one in (*league.profiles.filter(retired=False), default)}
    form = StartForm(
        request.POST or None,
        profiles={pk: profile.name for pk, profile in profiles.items()},
        default=str(default.pk),
    )
    if form.is_bound:
        require(request, Role.SCORER)
    if form.is_valid():
        with form.showing_refusals():
            change = start_series(
                author_of(request),
                seats=form.seats,
                profile=profiles[form.cleaned_data["profile"]],
                day=form.cleaned_data["day"],
            )
            return redirect("sheet", league.pk, change.series_id)
    in_play = sheets_in_play(league)
    context = {
        "form": form,
        "in_play": in_play,
        "latest": [] if in_play else load_sheets(newest_first(league)[:1]),
        "regulars": regulars(league),
    }
    return render(request, "home/league.html", context)
