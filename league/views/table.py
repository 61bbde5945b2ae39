from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.forms.scope import ScopeForm
from league.models import Role
from league.queries.standings import summary_of, table_of
from league.queries.table_cache import league_summary
from league.queries.table_reads import players_of
from league.views.access import LeagueRequest, admits
from league.views.scopes import periods, scoped
from league.views.standings_grid import StandingsGrid


@admits(Role.VIEWER)
@require_safe
@scoped
def table(request: LeagueRequest, form: ScopeForm) -> HttpResponse:
    scope = form.scope
    summary = summary_of(scope)
    years = (summary if scope.is_default else league_summary(request.league)).years
    standings = table_of(summary.ledger, players_of(request.league))
    context = {
        "query": form.query,
        "periods": periods(form, years, latest=2),
        "scope": scope,
        "summary": summary,
        "table": standings,
        "grid": StandingsGrid(standings, request.GET.get("sort", ""), form.chosen),
    }
    return render(request, "table/table.html", context)
