"""What lies behind a table: careers, records, champions, and how it moved."""

import math
from copy import copy
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from league.models import League, Player, Season, Seating, Series
from league.queries.played import History
from league.queries.profiles import default_profile
from league.queries.scope import Scope
from league.queries.standings import table_of
from league.queries.table_cache import TooMuchWork, league_summary
from scoring.arithmetic import listing
from scoring.careers import Career, HeadToHead
from scoring.records import FEATS, Feat, Record
from scoring.standings import Table
from scoring.tallies import Ledger, Tally

MOST_MOMENTS = 60
# Every phone at a table asks for news of records after each round, so none may start a long job.
MOST_SERIES_FOR_NEWS = 200


def career_of(player: Player, scope: Scope) -> Career[int]:
    career = Career(player.pk, scope.profile().rules)
    theirs = Seating.objects.filter(player=player).values("series")
    for series in History(scope.series().filter(pk__in=theirs)):
        career.add(series)
    return career


class Moment(NamedTuple):
    """The table as it stood after one series."""

    day: date | None
    tallies: dict[int, Tally]


@dataclass
class Trend:
    table: Table[Player]
    moments: list[Moment]
    rivals: HeadToHead[int]


def trend_of(scope: Scope) -> Trend:
    """A long history is thinned to evenly spaced moments, of which the last is the present."""
    history = History(scope.series())
    ledger: Ledger[int] = Ledger(scope.profile().rules)
    rivals: HeadToHead[int] = HeadToHead()
    moments = []
    stride = math.ceil(len(history) / MOST_MOMENTS)
    rounds_shown = 0
    for number, series in enumerate(history, 1):
        ledger.add(series)
        rivals.add(series)
        if (len(history) - number) % stride == 0 and ledger.rounds > rounds_shown:
            rounds_shown = ledger.rounds
            moments.append(Moment(series.day, {pk: copy(t) for pk, t in ledger.tallies.items()}))
    return Trend(table_of(ledger, scope.league.players.all()), moments, rivals)


class HeldRecord(NamedTuple):
    feat: Feat
    record: Record[int]
    holders: str
    series: Series


def held_records(league: League, records: dict[str, Record[int]]) -> list[HeldRecord]:
    """With their holders' names and their series, in the order of `FEATS`."""
    holders = {pk for record in records.values() for pk in record.holders}
    players = Player.with_deleted.filter(league=league).in_bulk(holders)
    series = Series.with_deleted.in_bulk({record.series_id for record in records.values()})
    return [
        HeldRecord(
            feat,
            record,
            listing(players[pk].name for pk in record.holders),
            series[record.series_id],
        )
        for key, feat in FEATS.items()
        if (record := records.get(key))
    ]


def fallen_records(league: League, series_id: int, round_number: int) -> list[HeldRecord]:
    """The all-time records that this round has taken from an earlier one."""
    try:
        records = league_summary(league, most_series=MOST_SERIES_FOR_NEWS).book.records
    except TooMuchWork:
        return []
    fallen = {
        key: record
        for key, record in records.items()
        if record.previous and (record.series_id, record.round) == (series_id, round_number)
    }
    return held_records(league, fallen)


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
