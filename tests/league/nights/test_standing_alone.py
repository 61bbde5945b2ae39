"""An open counts for ratings, records and players' pages, and not in the club's standings."""

import pytest
from django.urls import reverse

from league.journal.door import Author
from league.models import Role
from league.nights.actions.nights import NightSetup, start_night
from league.nights.queries.entrants import Entrant
from league.play.queries.players import offered_a_seat
from league.standings.queries.players import attendance_of
from league.standings.queries.scope import Scope
from league.standings.queries.seasons import contests
from league.standings.queries.standings import standings_of, summary_of
from league.standings.queries.trends import trend_of
from scoring.nights.formats import Format
from tests.factories import make_night, text_of
from tests.league.nights.club import play_by_name, url
from tests.league.sending import last_change, post, undo


@pytest.fixture
def the_open(league):
    """After a club night of one round. At the open, Abe beats Ann four times."""
    play_by_name(make_night(league, ["Ann", "Bob"]), 1)
    start_night(
        Author.on_server(league),
        terms=NightSetup(league.today, Format(seats=3)),
        players=[Entrant("Abe", "Junior", "York"), "Ann"],
        stands_alone=True,
    )
    night = league.nights.get(stands_alone=True)
    play_by_name(night, 4)
    return night


def points(league):
    return {row.player.name: row.tally.points for row in standings_of(Scope(league)).rows}


def ratings(league):
    return {row.player.name: row.tally.rating for row in standings_of(Scope(league)).rows}


def test_open_is_in_no_standings_and_moves_ratings_as_any_night_does(scorer, league, the_open):
    assert points(league) == {"Ann": 10, "Bob": -10}
    assert [row.player.name for row in contests(league)[0].standings.rows] == ["Ann", "Bob"]
    alone = ratings(league)
    post(scorer, url("night_stands_alone", the_open))
    assert points(league) == {"Abe": 40, "Ann": -30, "Bob": -10}
    assert alone.items() < ratings(league).items()
    undo(scorer, last_change(league))
    assert points(league) == {"Ann": 10, "Bob": -10}


def test_visitor_has_records_and_a_page(scorer, league, the_open):
    abe = league.players.get(name="Abe")
    records = summary_of(Scope(league)).book.records.values()
    assert any(abe.pk in record.holders for record in records)
    page = scorer.get(abe.get_absolute_url())
    assert "Not in the standings" in text_of(page)
    assert "These figures include nights that stand alone" in text_of(page)
    assert "Won 4 of 4 rounds" in text_of(scorer.get(reverse("players", args=[league.pk])))


def test_next_night_starts_from_the_last_ordinary_one(scorer, league, the_open):
    page = scorer.get(reverse("new_night", args=[league.pk]))
    assert page.context["form"]["players"].value() == ["Ann", "Bob"]
    assert page.context["form"]["seats"].value() == 4
    assert "Ann Bob Earlier visitors Abe" in text_of(page)
    assert [player.name for player in offered_a_seat(league)] == ["Ann", "Bob"]
    make_night(league, ["Abe", "Bob"])
    assert "Earlier visitors" not in text_of(scorer.get(reverse("new_night", args=[league.pk])))


def test_api_tells_classes_clubs_and_that_the_night_stands_alone(client, league, the_open):
    token = league.links.get(role=Role.VIEWER).secret
    address = f"/api/v1/nights/{the_open.pk}"
    night = client.get(address, headers={"authorization": f"Bearer {token}"}).json()
    assert night["stands_alone"] is True
    assert night["entrants"] == [
        {"player": "Abe", "class_name": "Junior", "club": "York", "present": True},
        {"player": "Ann", "class_name": "", "club": "", "present": True},
    ]


def test_rating_chart_of_a_visitor_ends_at_their_rating(league, the_open):
    abe = league.players.get(name="Abe")
    rating = summary_of(Scope(league)).ledger.careers.tallies[abe.pk].rating.value
    latest = trend_of(Scope(league)).moments[-1]
    assert latest.by_player("rating").get(abe.pk) == rating > 1000
    assert abe.pk not in latest.by_player("points")


def test_open_is_not_in_the_leagues_head_to_head_or_its_count_of_games(league, the_open):
    ann, abe = (league.players.get(name=name).pk for name in ("Ann", "Abe"))
    visits = attendance_of(Scope(league))
    assert (visits.league.months.total(), visits.players[ann].months.total()) == (1, 2)
    assert trend_of(Scope(league)).rivals.between(abe, ann) == (0, 0)
