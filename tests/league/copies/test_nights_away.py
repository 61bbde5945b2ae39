"""A tournament that is held on the copy, and a night from home that is only looked at there."""

import json

import pytest
from django.urls import reverse

from league.models import League, Night
from league.nights.actions.check_in import check_in, draw_first_sitting
from league.nights.actions.entrants import set_class_and_club
from league.nights.actions.nights import (
    NightSetup,
    end_night,
    next_sitting,
    set_night_counts,
    start_night,
)
from league.nights.actions.people import leave, move_player
from league.nights.actions.rulings import disqualify, give_penalty
from league.nights.actions.slips import enter_slip
from league.nights.queries.entrants import Entrant
from league.standings.actions.roster import merge_players
from league.web.refusals import Refused
from scoring.nights.formats import Format, Stage
from scoring.slips import Slip
from tests.factories import add_round, make_night, make_series, series_url, text_of
from tests.league.copies.test_taking_along import export_of
from tests.league.copies.trips import do, games, undo
from tests.league.imports.importing import is_known, load
from tests.league.imports.importing import reverse as reverse_import
from tests.league.nights.club import CLUB, seating
from tests.score_files import bring, take

ENTRANTS = [Entrant("Ann", "Junior", "Oaks"), Entrant("Bob", "Open", "Elms"), Entrant("Cy")]


def open_check_in(league):
    terms = NightSetup(league.today, Format((Stage(sittings=2),)))
    do(start_night, league, terms=terms, players=ENTRANTS, stands_alone=True, check_in=True)
    return Night.with_undrawn.get(league=league)


def draw(night):
    do(check_in, night.league, night=night, players=["Ann", "Bob", "Cy"])
    do(draw_first_sitting, night.league, night=night)


def entrant(night, name):
    return night.attendees.get(player__name=name)


def slip(night, *totals):
    table, paper = night.series.get(sitting=1), dict(enumerate(totals, 1))
    do(enter_slip, night.league, series=table, slip=Slip(1, paper, {1: 1, 2: 0, 3: 0}))


def test_tournament_arrives_with_its_classes_slips_and_rulings(league, phone):
    copy = phone.league
    with phone.in_pocket():
        draw(night := open_check_in(copy))
        slip(night, 30, -10, -20)
        do(give_penalty, copy, attendee=entrant(night, "Ann"), points=1.5, reason="Phone rang")
        do(next_sitting, copy, night=night, after=1)
        add_round(night.series.get(sitting=2), "out", "1", "2")
        do(give_penalty, copy, attendee=entrant(night, "Bob"), points=5, reason="Late", sitting=2)
        do(disqualify, copy, attendee=entrant(night, "Cy"), reason="Peeked")
        do(end_night, copy, night=night, after=2)
    as_played = export_of(copy)

    phone.send_home()

    assert export_of(league) == export_of(phone.league) == as_played
    arrived = league.nights.get()
    ann = entrant(arrived, "Ann")
    assert (ann.class_name, ann.club, ann.penalties[0]["points"]) == ("Junior", "Oaks", 1.5)
    assert (arrived.stands_alone, entrant(arrived, "Cy").disqualified) == (True, "Peeked")
    assert arrived.series.get(sitting=1).from_slip
    assert json.loads(phone.changes())["edits"] == {}
    undo(league)
    assert not league.nights.exists()


def test_night_stays_where_it_began_until_its_first_draw(league, phone):
    at_home, away = open_check_in(league), open_check_in(phone.league)
    assert "goes home once its tables are drawn" in phone.page()
    phone.send_home()
    assert "Home has everything" not in phone.page()
    assert [*Night.with_undrawn.order_by("pk")] == [at_home, away]
    draw(at_home)
    with phone.in_pocket():
        draw(away)
    phone.send_home()
    assert league.nights.count() == phone.league.nights.count() == 2
    assert "Home has everything" in phone.page()


def test_question_about_a_night_shows_how_its_versions_differ(league, phone):
    draw(away := open_check_in(phone.league))
    phone.send_home()
    at_home = league.nights.get()
    do(give_penalty, league, attendee=entrant(at_home, "Ann"), points=2, reason="Phone rang")
    do(set_class_and_club, league, attendee=entrant(at_home, "Cy"), class_name="Open", club="")
    slip(away, 30, -10, -20)
    home, on_phone = phone.send().text.split("As it is on the phone")
    assert "Ann loses 2 placing points: Phone rang" in home
    assert "Cy · Open" in home
    assert "+30" in on_phone


@pytest.mark.parametrize(
    ("ruling", "values"), [(give_penalty, {"points": 1}), (disqualify, {})], ids=["penalty", "out"]
)
def test_no_ruling_is_given_at_a_night_from_home(league, phone, ruling, values):
    night = make_night(league, ["Ann", "Bob", "Cy"])
    add_round(night.series.get(), "out", "3", "4")
    do(end_night, league, night=night, after=1)
    phone.take()
    ann = entrant(phone.league.nights.get(), "Ann")
    with phone.in_pocket(), pytest.raises(Refused, match="This night came from home"):
        do(ruling, phone.league, attendee=ann, reason="Late", **values)
    assert games(phone.league) == games(league)


def test_night_from_home_has_no_buttons_on_the_copy(league, phone):
    make_night(league, ["Ann", "Bob", "Cy"])
    phone.take()
    from_home = phone.league.nights.get()
    own = make_night(phone.league, ["Ann", "Bob", "Cy"])
    for night in (from_home, own):
        with phone.in_pocket():
            page = text_of(phone.pocket.get(reverse("night", args=[night.league_id, night.pk])))
            sheet = phone.pocket.get(series_url("sheet", night.series.get())).text
        assert ("Delete this night" in page) == ('name="out"' in sheet) == (night == own)
        assert ("came from home" in page) == ("came from home" in sheet) == (night == from_home)


def night_with_an_empty_table(league):
    """One of two leaves before the first round, and the other moves to the second table."""
    night = make_night(league, CLUB[:4], Format(seats=2))
    leaver, left_alone = (entrant(night, name) for name in seating(night)[0])
    do(leave, league, attendee=leaver)
    do(move_player, league, attendee=left_alone, table=2, sitting=1)
    assert list(map(len, seating(night))) == [0, 3]
    add_round(night.series.get(table=2), "out", "3", "4")
    return night


@pytest.mark.parametrize("away", [True, False])
def test_night_with_an_empty_table_travels(league, phone, away):
    night = night_with_an_empty_table(phone.league if away else league)
    tables = seating(night)
    phone.send_home()
    assert seating(league.nights.get()) == seating(phone.league.nights.get()) == tables
    assert "Home has everything" in phone.page()


def test_empty_table_that_does_not_fit_its_night_is_dropped(league):
    night_with_an_empty_table(league)
    document = json.loads(take(league, "json"))
    bring(json.dumps(document | {"series": document["series"][1:], "nights": []}), "Part")
    part = League.objects.get(name="Part")
    change = load(take(league, "json"), part)
    assert (part.series.count(), part.nights.count()) == (1, 0)
    assert is_known(take(league, "json"), part)
    for undoing in (True, False):
        reverse_import(change, undo=undoing)
        assert [series.rounds.count() for series in part.series.all()] == [1]


def test_night_with_an_empty_table_comes_back_from_its_export(league):
    night = night_with_an_empty_table(league)
    bring(take(league, "json"), "Moved")
    moved = League.objects.get(name="Moved")
    assert seating(moved.nights.get()) == seating(night)
    do(set_night_counts, league, night=night, counts=False)
    load(take(league, "json"), moved, changed="correct")
    assert not moved.nights.get().counts


def penalise(league, name="Ann"):
    attendee = entrant(league.nights.get(), name)
    return do(give_penalty, league, attendee=attendee, points=2, reason="Late")


def test_ruling_is_not_said_to_be_undone_once_its_night_has_arrived_again(league, phone):
    draw(open_check_in(phone.league))
    phone.send_home()
    ruling = penalise(league)
    phone.take()
    slip(phone.league.nights.get(), 30, -10, -20)
    phone.send_home()
    with pytest.raises(Refused, match="A phone has sent changes"):
        undo(league, ruling)
    undo(league)
    undo(league, ruling)
    assert entrant(league.nights.get(), "Ann").penalties == []


def test_ruling_is_not_said_to_be_undone_once_an_update_has_rewritten_its_night(league, phone):
    draw(open_check_in(phone.league))
    ruling = penalise(phone.league)
    phone.send_home()
    slip(league.nights.get(), 30, -10, -20)
    phone.take()
    with phone.in_pocket(), pytest.raises(Refused, match="cannot be undone"):
        undo(phone.league, ruling)


@pytest.mark.parametrize("for_fun", [True, False])
def test_undoing_an_arrival_loses_nothing_that_home_decided_since(league, phone, for_fun):
    draw(away := open_check_in(phone.league))
    phone.send_home()
    slip(away, 30, -10, -20)
    phone.send_home()
    night = league.nights.get()
    later = do(set_night_counts, league, night=night, counts=False) if for_fun else penalise(league)
    with pytest.raises(Refused, match="Undo this first"):
        undo(league)
    undo(league, later)
    undo(league)
    undo(league, back=False)
    assert league.nights.get().attendees.count() == 3


def test_entrant_who_was_merged_at_home_keeps_their_rulings(league, phone):
    make_series(league, ["Ann", "Bobby"])
    phone.take()
    copy, terms = phone.league, NightSetup(league.today, Format())
    do(start_night, copy, terms=terms, players=[*ENTRANTS, "Bobby"], check_in=True)
    draw(Night.with_undrawn.get(league=copy))
    penalise(copy, "Bob")
    bobby, bob = (league.players.get(name=name) for name in ("Bobby", "Bob"))
    do(merge_players, league, player=bobby, into=bob)
    phone.send_home()
    bob = entrant(league.nights.get(), "Bob")
    assert (bob.left, bob.class_name, [one["points"] for one in bob.penalties]) == (
        False,
        "Open",
        [2],
    )


def test_night_whose_draw_was_undone_on_the_copy_can_stay_as_it_is_at_home(league, phone):
    draw(open_check_in(phone.league))
    drawing = phone.league.changes.latest("pk")
    phone.send_home()
    undo(phone.league, drawing)
    slip(league.nights.get(), 30, -10, -20)
    phone.send_home("home")
    assert Night.with_undrawn.get(league=phone.league).series.get().from_slip
