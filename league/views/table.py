"""The league table, and the choice of dates and rules that its other pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.forms.scope import ScopeForm
from league.models import Role
from league.queries.standings import summary_of, table_of
from league.queries.table_cache import league_summary
from league.views.access import LeagueRequest, admits
from league.views.standings_grid import StandingsGrid

# Of seasons, and of years. The older ones are a tap away.
PERIODS_IN_SIGHT = 2


class Period(NamedTuple):
    name: str
    query: str
    current: bool
    in_sight: bool


@admits(Role.VIEWER)
@require_safe
def table(request: LeagueRequest) -> HttpResponse:
    form = ScopeForm(request.GET, league=request.league)
    if not form.is_valid():
        context = {"form": form, "periods": _periods(form, league_summary(request.league).years)}
        return render(request, "table/table.html", context, status=400)
    scope = form.scope
    summary = summary_of(scope)
    years = (summary if scope.is_default else league_summary(request.league)).years
    standings = table_of(summary.ledger, request.league.players.all())
    return render(
        request,
        "table/table.html",
        {
            "form": form,
            "periods": _periods(form, years),
            "scope": scope,
            "rounds": summary.ledger.rounds,
            "table": standings,
            "grid": StandingsGrid(standings, request.GET.get("sort", ""), form.chosen),
            "rules_name": form.name_of(standings.rules),
        },
    )


def scoped(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the valid `ScopeForm` of its address. The table explains one that is not."""

    @wraps(view)
    def with_form(request: LeagueRequest, **kwargs: Any) -> HttpResponse:
        form = ScopeForm(request.GET, league=request.league)
        if form.is_valid():
            return view(request, form, **kwargs)
        return redirect(reverse("table", args=[request.league.pk], query=request.GET))

    return with_form


def _periods(form: ScopeForm, years: set[int]) -> list[Period]:
    rules = {name: value for name, value in form.chosen.items() if name == "profile"}

    def period(name: str, age: int, **choice: int) -> Period:
        current = not form.errors and form.chosen == choice | rules
        return Period(name, urlencode(choice | rules), current, current or age < PERIODS_IN_SIGHT)

    return [
        period("All time", 0),
        *(period(season.name, age, season=season.pk) for age, season in enumerate(form.seasons)),
        *(period(str(year), age, year=year) for age, year in enumerate(sorted(years)[::-1])),
    ]
