"""The tables behind the roll of champions."""

from league.models import League, Player, Season
from league.queries.played import History
from league.queries.profiles import default_profile
from league.queries.standings import table_of
from scoring.standings import Table
from scoring.tallies import Ledger


def season_tables(league: League) -> list[tuple[Season, Table[Player]]]:
    """Each season's table, without ratings, the latest first."""
    seasons = list(league.seasons.all())
    if not seasons:
        return []
    rules = default_profile(league).rules
    ledgers = {season: Ledger[int](season.kept_rules or rules, rated=False) for season in seasons}
    first, last = min(one.first_day for one in seasons), max(one.last_day for one in seasons)
    for series in History(league.series.filter(date__range=(first, last))):
        for season, ledger in ledgers.items():
            if series.day and season.first_day <= series.day <= season.last_day:
                ledger.add(series)
    players = list(league.players.all())
    return [(season, table_of(ledger, players)) for season, ledger in ledgers.items()]
