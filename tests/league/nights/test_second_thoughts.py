"""A night whose organiser takes a step back, or takes the steps in an unusual order."""

from dataclasses import replace

import pytest

from league.journal.door import Author
from league.journal.undo import reverse_change
from league.nights.actions import nights, people
from league.nights.actions.rulings import give_penalty
from league.nights.actions.slips import enter_slip, remove_slip
from league.nights.queries.nights import load_night
from league.standings.queries.scope import Scope
from league.standings.queries.standings import plain_rows, standings_of
from league.web.refusals import Refused
from scoring.nights.formats import Format, Stage
from scoring.rankings import Ranking
from scoring.slips import Slip
from tests.factories import give_handicap, make_night, make_series, totals
from tests.league.nights.club import CLUB, attendee, play_by_name, play_round, seating, table_of
from tests.score_files import bring, take


@pytest.fixture
def author(league):
    return Author.on_server(league)


def table(night, number=1):
    return load_night(night).latest.tables[number]


def enter(author, sheet, points, wins=()):
    """One round's totals and wins, in the order of the names."""
    seats = [seat.number for seat in sorted(sheet.playing, key=lambda seat: seat.name)]
    slip = Slip(1, dict(zip(seats, points, strict=True)), dict(zip(seats, wins, strict=False)))
    return enter_slip(author, series=sheet.series, slip=slip)


def change(author, night, *, rules=None, by=None):
    night.refresh_from_db()
    format = replace(night.format, ranking=Ranking(by)) if by else night.format
    profile = author.league.profiles.filter(name=rules).first()
    setup = nights.NightSetup(night.date, format, profile)
    return nights.change_night(author, night=night, setup=setup, version=night.version)


def in_league(league, column):
    return {row["player"]: row[column] for row in plain_rows(standings_of(Scope(league)))}


def assert_not_reversed(author, change, *, undo=True):
    with pytest.raises(Refused):
        reverse_change(author, change=change, undo=undo)


def test_undo_does_not_read_a_slip_under_the_rules_that_the_night_had_before(league, author):
    night = make_night(league, CLUB[:2])
    to_lowest_wins = change(author, night, rules="Winner scores zero")
    entered = enter(author, table(night), [0, 30], [1, 0])
    assert_not_reversed(author, to_lowest_wins)
    reverse_change(author, change=entered, undo=True)
    reverse_change(author, change=to_lowest_wins, undo=True)
    assert_not_reversed(author, entered, undo=False)


def test_totals_that_were_taken_away_do_not_come_back_under_other_rules(league, author):
    night = make_night(league, CLUB[:2])
    enter(author, table(night), [30, -30], [1, 0])
    removed = remove_slip(author, series=table(night).series)
    change(author, night, rules="Winner scores zero")
    assert_not_reversed(author, removed)


def test_undo_does_not_rank_by_wins_that_were_never_entered(league, author):
    night = make_night(league, CLUB[:2], Format(ranking=Ranking("wins")))
    nights.set_stands_alone(author, night=night, stands_alone=True)
    to_total = change(author, night, by="total")
    enter(author, table(night), [30, -30])
    assert_not_reversed(author, to_total)


def test_undo_does_not_leave_a_later_sitting_under_other_rules_than_its_night(league, author):
    night = make_night(league, CLUB[:2])
    to_lowest_wins = change(author, night, rules="Winner scores zero")
    play_by_name(night, 1)
    nights.next_sitting(author, night=night, after=1)
    assert_not_reversed(author, to_lowest_wins)


def test_penalty_of_a_leaver_stays_at_its_table_when_others_swap(league, author):
    night = make_night(league, CLUB[:8], Format((Stage(2, 1),)))
    play_by_name(night)
    nights.next_sitting(author, night=night, after=1)
    first_sitting = [totals(one) for one in night.series.filter(sitting=1)]
    leaver, other, *_ = (attendee(night, name) for name in seating(night)[0])
    give_penalty(author, attendee=leaver, points=100, reason="Late", sitting=2)
    people.leave(author, attendee=leaver)
    across = attendee(night, seating(night)[1][0])
    people.swap_players(author, attendee=other, other=across, sitting=2)
    assert [totals(one) for one in night.series.filter(sitting=1)] == first_sitting
    assert [one.sitting for one in load_night(night).penalties] == [2]


def test_handicap_is_kept_by_someone_who_came_back_to_another_table(league, author):
    make_series(league, ["Ann", "Zoe"])
    give_handicap(league, "Ann", 1000)
    night = make_night(league, CLUB[:6])
    at_first = people.Wishes(fixed_table=1)
    people.set_wishes(author, attendee=attendee(night, "Ann"), wishes=at_first, sitting=1)
    people.leave(author, attendee=attendee(night, "Ann"))
    for name in ("Gus", "Hana"):
        people.arrive(author, night=night, players=[name])
        people.move_player(author, attendee=attendee(night, name), table=1, sitting=1)
    people.arrive(author, night=night, players=["Ann"])
    assert table_of(night, "Ann") == 2
    people.set_wishes(
        author, attendee=attendee(night, "Ann"), wishes=people.Wishes(fixed_table=2), sitting=1
    )
    nights.redraw_sitting(author, night=night, sitting=1)
    play_by_name(night, 1)
    assert in_league(league, "points")["Ann"] == 1060


@pytest.mark.parametrize("by_slip", [True, False])
def test_walkover_reaches_the_league_when_the_scores_come_after_the_end(league, author, by_slip):
    night = make_night(league, CLUB[:4], Format((Stage(1, 1),), seats=2))
    leaver, alone = seating(night)[0]
    people.leave(author, attendee=attendee(night, leaver))
    nights.end_night(author, night=night, after=1)
    if by_slip:
        enter(author, table(night, 2), [30, -30], [1, 0])
    else:
        play_round(table(night, 2), dict(zip(seating(night)[1], [0, 30], strict=True)))
    assert in_league(league, "placing_points").get(alone) == 4


def test_penalty_on_a_slip_without_wins_is_in_no_average(league, author):
    make_series(league, ["Ann", "Bob"], [("out", "10")])
    night = make_night(league, ["Ann", "Bob"])
    nights.set_stands_alone(author, night=night, stands_alone=True)
    enter(author, table(night), [30, -30])
    give_penalty(author, attendee=attendee(night, "Ann"), points=25, reason="Late", sitting=1)
    nights.set_stands_alone(author, night=night, stands_alone=False)
    assert in_league(league, "points") == {"Ann": 15, "Bob": -40}
    assert in_league(league, "average") == {"Ann": 10, "Bob": -10}


def test_standings_of_just_two_players_list_nobody_who_had_a_bye(league):
    night = make_night(league, CLUB[:3], Format((Stage(1, 1),), seats=2))
    play_by_name(night)
    pair = league.players.filter(name__in=seating(night)[0])
    rows = standings_of(Scope(league).narrowed(pair, None).ranked("total", None)).rows
    assert [(row.place, row.tally.points) for row in rows] == [(1, 10), (2, -10)]


@pytest.mark.parametrize("file_format", ["json", "csv"])
def test_export_from_before_a_slip_replaced_its_rounds_changes_nothing(league, author, file_format):
    night = make_night(league, CLUB[:2])
    play_by_name(night, 2)
    earlier = take(league, file_format)
    enter(author, table(night), [30, -30], [1, 0])
    assert "nothing new" in bring(earlier, league, "--changed", "correct")
    assert in_league(league, "points") == {"Ann": 30, "Bob": -30}
