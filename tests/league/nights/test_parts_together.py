"""Where slips, rulings, classes, cuts and checking in meet, and what an undo does to them."""

import pytest

from league.access.founding import create_league
from league.journal.door import Author
from league.models import Night
from league.nights.actions import check_in, nights
from league.nights.actions.rulings import disqualify, give_penalty
from league.nights.actions.slips import enter_slip
from league.nights.queries.entrants import Entrant
from league.nights.queries.nights import load_night
from league.nights.views.board import NightBoard
from league.standings.queries.scope import Scope
from league.standings.queries.standings import standings_of
from scoring.nights.formats import Format, Stage
from scoring.slips import Slip
from scoring.standings.columns import METRICS
from tests.factories import make_night
from tests.league.nights.club import CLUB, attendee, play_by_name, seating, url
from tests.league.sending import last_change, post, undo
from tests.score_files import bring, take


@pytest.fixture
def author(league):
    return Author.on_server(league)


def start(author, players, format, **options):
    setup = nights.NightSetup(author.league.today, format)
    change = nights.start_night(author, terms=setup, players=players, **options)
    return Night.with_undrawn.get(pk=change.pk_of(Night))


def figures(rows):
    placing = METRICS["placing_points"].value
    return {row.player.name: (placing(row.tally), row.tally.points) for row in rows}


def test_disqualified_junior_gives_up_a_seat_in_the_final_and_the_class(scorer, league, author):
    def juniors():
        (ranking,) = NightBoard(load_night(night)).classes
        return [(line.name, line.class_place, line.place) for line in ranking.lines]

    entrants = [Entrant("Ann", "Junior"), "Bob", "Cy", Entrant("Dee", "Junior")]
    night = start(author, entrants, Format((Stage(1, 1), Stage(1, 1, cut=2))))
    play_by_name(night)
    nights.next_sitting(author, night=night, after=1)
    disqualify(author, attendee=attendee(night, "Ann"), reason="Cheated")
    assert juniors() == [("Dee", 1, 3)]
    undo(scorer, last_change(league))
    assert juniors() == [("Ann", 1, 1), ("Dee", 2, 4)]
    assert load_night(night).latest.byes == []
    disqualify(author, attendee=attendee(night, "Ann"), reason="Cheated")
    nights.redraw_sitting(author, night=night, sitting=2)
    assert sorted(seating(night)[0]) == ["Bob", "Cy"]
    play_by_name(night)
    assert juniors() == [("Dee", 1, 3)]
    assert load_night(night).changed_cuts == []


def test_placing_penalty_of_a_night_that_stands_alone_stays_there(scorer, league, author):
    play_by_name(make_night(league, CLUB[:2], Format((Stage(1, 1),))))
    night = start(author, CLUB[:2], Format((Stage(1, 1),)), stands_alone=True)
    play_by_name(night)
    give_penalty(author, attendee=attendee(night, "Ann"), points=1, reason="Late")
    assert figures(load_night(night).rows)["Ann"] == (3, 10)
    assert figures(standings_of(Scope(league)).rows)["Ann"] == (4, 10)
    nights.set_stands_alone(author, night=night, stands_alone=False)
    assert figures(standings_of(Scope(league)).rows)["Ann"] == (7, 20)
    undo(scorer, last_change(league))
    assert figures(standings_of(Scope(league)).rows)["Ann"] == (4, 10)


def test_entrant_who_missed_the_draw_is_one_tap_under_people(scorer, league, author):
    night = start(author, [*CLUB[:3], Entrant("Dee", "Junior")], Format(), check_in=True)
    check_in.check_in(author, night=night, players=CLUB[:3])
    check_in.draw_first_sitting(author, night=night)
    page = scorer.get(url("night_people", night))
    assert [player.name for player in page.context["absent"]] == ["Dee"]
    post(scorer, url("night_people", night), players="Dee")
    assert (seating(night)[0][-1], attendee(night, "Dee").class_name) == ("Dee", "Junior")
    undo(scorer, last_change(league))
    assert sorted(seating(night)[0]) == CLUB[:3]


@pytest.mark.parametrize("file_format", ["json", "csv", "xlsx"])
@pytest.mark.parametrize("penalised", ["Ann", "Dee"])
def test_slip_with_a_penalty_and_a_seat_left_empty_survives_an_export(
    league, author, file_format, penalised
):
    night = make_night(league, CLUB[:4])
    table = load_night(night).latest.tables[1]
    give_penalty(author, attendee=attendee(night, penalised), points=45, reason="Late", sitting=1)
    seats = [table.seat_of[attendee(night, name).player].number for name in CLUB[:3]]
    totals, wins = (dict(zip(seats, one, strict=True)) for one in ([50, 10, -60], [3, 1, 0]))
    enter_slip(author, series=table.series, slip=Slip(4, totals, wins), sure=True)
    nights.end_night(author, night=night, after=1)
    expected = {
        "Ann": {"Ann": (2, 5), "Bob": (4, 10), "Cy": (0, -60)},
        "Dee": {"Ann": (4, 50), "Bob": (2, 10), "Cy": (0, -60), "Dee": (0, -45)},
    }[penalised]
    copy = create_league(name="Copy")
    bring(take(league, file_format), copy)
    for one in (league, copy):
        # Dee never played, and so has no place at the night.
        assert figures(load_night(one.nights.get()).rows) == {n: expected[n] for n in CLUB[:3]}
        assert figures(standings_of(Scope(one)).rows) == expected
