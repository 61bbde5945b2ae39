"""A league's tables."""

from collections.abc import Iterable

from league.models import League, Player
from league.queries.played import History
from league.queries.scope import Scope
from league.queries.summary import Summary
from league.queries.table_cache import league_summary
from scoring.standings import Table, rank
from scoring.tallies import Ledger


def default_table(league: League) -> Table[Player]:
    """All time, under the league's default rules."""
    return table_of(league_summary(league).ledger, league.players.all())


def summary_of(scope: Scope) -> Summary:
    if scope.is_default:
        return league_summary(scope.league)
    summary = Summary.empty(scope.league, scope.profile())
    for series in History(scope.series()):
        summary.add(series)
    return summary


def table_of(ledger: Ledger[int], players: Iterable[Player]) -> Table[Player]:
    """Hidden players are left out, though their rounds count for everyone else."""
    listed = [player for player in players if player.pk in ledger.tallies and not player.hidden]
    listed.sort(key=lambda player: player.folded_name)
    return rank({player: ledger.tallies[player.pk] for player in listed}, ledger)
