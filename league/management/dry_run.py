"""The standings that an import would lead to, worked out without writing anything.

Players go by their names here, since the new players have no ids yet.
"""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from datetime import date
from itertools import chain
from typing import Any

from league.archive.adjustments import as_played, on_sheet
from league.archive.records import NightRecord, is_for_one_of
from league.archive.seats import racks_at, seats_of
from league.imports.actions.edits import ending_from_file
from league.imports.comparison.writes import Edit
from league.imports.queries.choices import profiles_of
from league.imports.queries.plan import Plan
from league.models import Bye, Night, Player
from league.models.names import fold_name
from league.play.queries.sheets import Sheet, sheets_of
from league.standings.queries.played import add_rulings, series_in_order
from scoring import Rules
from scoring.rankings import AVERAGE, Ranking
from scoring.series import PlayedSeries
from scoring.standings.places import Standings, rank
from scoring.standings.tallies import Ledger


def standings_after(plan: Plan) -> Standings[Player]:
    """Returns the league's standings of all time, as they would be once the plan is saved."""
    rules = _default_rules(plan)
    ranking = _ranking(plan).under(rules)
    ledger: Ledger[str] = Ledger.for_ranking(rules, ranking)
    edited = sorted(_edited_series(plan), key=_order_of_play)
    new = sorted(_new_series(plan), key=_day)
    stored = heapq.merge(_other_series(plan), edited, key=_order_of_play)
    for series in heapq.merge(stored, new, key=_day):
        ledger.add(series)
    names = sorted(ledger.tallies.keys() - _hidden_names(plan), key=fold_name)
    # Unsaved players cannot be the keys of a dictionary, so each gets a number.
    tallies = {Player(pk=pk, name=name): ledger.tallies[name] for pk, name in enumerate(names, 1)}
    return rank(tallies, ledger, ranking)


def _day(series: PlayedSeries[str]) -> date:
    return series.day or date.min


def _order_of_play(series: PlayedSeries[str]) -> tuple[date, int]:
    return _day(series), series.id


def _default_rules(plan: Plan) -> Rules:
    setup = plan.reading.setup
    if setup and plan.league_is_empty:
        return next(one.rules for one in setup.profiles if one.name == setup.default_profile)
    if plan.league:
        return plan.league.default_profile.rules
    if plan.reading.default_rules:
        return plan.reading.default_rules.rules
    ready_profiles, _default = profiles_of(None)
    first = plan.new_series[0].row
    return ready_profiles.get(first.rules_name, first.rules)


def _ranking(plan: Plan) -> Ranking:
    if plan.reading.setup and plan.league_is_empty:
        return plan.reading.setup.ranking
    return plan.league.ranking if plan.league else AVERAGE


def _hidden_names(plan: Plan) -> set[str]:
    hidden = {player.name for player in plan.players.values() if player.hidden}
    for player in plan.reading.setup.players if plan.reading.setup else ():
        if player.hidden and fold_name(player.name) not in plan.players:
            hidden.add(player.name)
    return hidden | plan.anonymous


def _other_series(plan: Plan) -> Iterator[PlayedSeries[str]]:
    """Yields the league's series that the import leaves as they are, in order of play."""
    if plan.league is None:
        return
    names = dict(Player.with_deleted.filter(league=plan.league).values_list("pk", "name"))
    for series in series_in_order(plan.league.series.filter(counts=True)):
        if series.id not in plan.writes.edits:
            seats = {seat: [names[pk] for pk in team] for seat, team in series.seats.items()}
            named: PlayedSeries[Any] = series
            adjustments = [
                one._replace(players=[names[pk] for pk in one.players]) for one in named.adjustments
            ]
            byes = [names[pk] for pk in series.byes]
            named.disqualified = [names[pk] for pk in series.disqualified]
            named.placing_penalties = [(names[pk], lost) for pk, lost in series.placing_penalties]
            yield replace(named, seats=seats, byes=byes, adjustments=adjustments)


def _edited_series(plan: Plan) -> Iterator[PlayedSeries[str]]:
    for sheet in sheets_of(plan.writes.edits):
        edit = plan.writes.edits[sheet.series.pk]
        if edit.details.get("counts", sheet.series.counts) and not edit.deletes_series:
            played = _after_edit(sheet, edit)
            if night := sheet.series.night:
                tables = night.series.filter(sitting=played.sitting)
                byes = Bye.objects.filter(
                    series__in=tables if night.format.fair_byes else [sheet.series]
                )
                played.byes = list(byes.values_list("player__name", flat=True))
                attendees = night.attendees.values("player__name", "disqualified", "penalties")
                rulings = {one["player__name"]: one for one in attendees}
                _at_night(played, night, rulings)
            yield played


def _after_edit(sheet: Sheet, edit: Edit) -> PlayedSeries[str]:
    series = sheet.series
    for name, value in {**edit.details, **ending_from_file(sheet, edit)}.items():
        setattr(series, name, value)
    if totals := next((row.series for row in edit.corrected.values() if not row.racks), None):
        series.final_totals = totals.in_file.final_totals
        series.carried_forward = totals.in_file.carried_forward
        return series.as_played(totals.seats, [], as_played(totals.adjustments))
    seats = seats_of(sheet)
    rounds = {number: played.racks for number, played in sheet.by_arrival().items()}
    rounds |= {number: racks_at(seats, row.by_team) for number, row in edit.corrected.items()}
    staying = [racks for number, racks in rounds.items() if number not in edit.removed]
    added = [racks_at(seats, row.by_team) for row in edit.added]
    corrected = {one.uid: one for one in edit.readjusted}
    adjustments = [corrected.get(one.uid, one) for one in on_sheet(sheet)] + edit.adjustments
    for one in adjustments:
        if not is_for_one_of(seats.values(), one.names):
            seats[max(seats) + 1] = list(one.names)
    return series.as_played(seats, staying + added, as_played(adjustments))


def _new_series(plan: Plan) -> Iterator[PlayedSeries[str]]:
    # By the index of the table's series in the file.
    tables = {one.series - 1: (night, one) for night in plan.reading.nights for one in night.tables}
    known: dict[object, int] = dict(
        plan.league.nights.values_list("uid", "pk") if plan.league else ()
    )
    for addition, new in zip(plan.writes.additions, plan.new_series, strict=True):
        if not new.row.counts:
            continue
        played = new.row.as_played(new.seats, new.rounds, as_played(new.adjustments))
        if addition.series.index in tables:
            night, table = tables[addition.series.index]
            played.gives_placing_points = not night.format.stage_of(table.sitting)
            played.night = known.get(night.id, ("new", night.tables[0].series))
            played.sitting = table.sitting
            in_sitting = (one for one in night.tables if one.sitting == table.sitting)
            byes = (one.byes for one in (in_sitting if night.format.fair_byes else [table]))
            played.byes = [plan.who[fold_name(name)][0] for name in chain(*byes)]
            rulings = {plan.who[fold_name(one.name)][0]: asdict(one) for one in night.players}
            _at_night(played, night, rulings)
        yield played


def _at_night(
    played: PlayedSeries[str],
    night: Night | NightRecord,
    attendees: Mapping[str, Mapping[str, Any]],
) -> None:
    """Tells a table what its night has decided. `attendees` has each name's fields."""
    played.stands_alone, played.fair_byes = night.stands_alone, night.format.fair_byes
    add_rulings(played, attendees)
