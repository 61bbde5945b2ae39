"""The three reads behind an unchanged table.

They are raw because the ORM took longer to write them than the database did to answer.
"""

from league.models import League, Player, Season, TableCache

CURRENT_CACHE = """
    SELECT league_id, summary, expires_at FROM league_tablecache
    WHERE league_id = %(league)s AND edition = %(edition)s
    AND stamp = (SELECT MAX(stamp) FROM league_series WHERE league_id = %(league)s)
"""
PLAYERS = "SELECT * FROM league_player WHERE league_id = %s AND NOT deleted"
SEASONS = """
    SELECT * FROM league_season WHERE league_id = %s AND NOT deleted ORDER BY last_day DESC, id DESC
"""


def current_cache(league: League, edition: int) -> TableCache | None:
    """The cached table, if no series has changed since."""
    found = TableCache.objects.raw(CURRENT_CACHE, {"league": league.pk, "edition": edition})
    return next(iter(found), None)


def players_of(league: League) -> list[Player]:
    return list(Player.objects.raw(PLAYERS, [league.pk]))


def seasons_of(league: League) -> list[Season]:
    return list(Season.objects.raw(SEASONS, [league.pk]))
