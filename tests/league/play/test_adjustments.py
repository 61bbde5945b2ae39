"""Penalties, bonuses and handicaps, as people give, fix and undo them."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.journal.door import Author
from league.models import Adjustment
from league.play.actions.series import play_again
from league.play.queries.sheets import load_sheet
from league.standings.actions.roster import merge_players
from league.standings.queries.scope import Scope
from league.standings.queries.standings import standings_of
from league.web.refusals import Refused
from scoring import Rules
from tests.factories import (
    add_adjustment,
    add_round,
    give_handicap,
    make_series,
    series_url,
    sheet_of,
    text_of,
    totals,
)
from tests.league.sending import SCRIPT, last_change, post, reseat, undo

LATE = {"player": "Ann", "sign": "-", "points": "25", "reason": "Late"}


@pytest.fixture
def series(league):
    return make_series(league, ["Ann", "Bob"], [("out", "10")])


def points_in(league):
    return {row.player.name: row.tally.points for row in standings_of(Scope(league)).rows}


def scores(client, series):
    return text_of(client.get(series.get_absolute_url()))


def edit(client, row, **fields):
    return post(client, series_url("edit_adjustment", row.series, row.pk), **fields)


def merge(league, name, into):
    players = {player.name: player for player in league.players.all()}
    return merge_players(Author.on_server(league), player=players[name], into=players[into])


def test_penalty_is_a_line_between_the_rounds_and_counts_until_undone(scorer, league, series):
    assert points_in(league) == {"Ann": 10, "Bob": -10}
    post(scorer, series_url("adjust", series), **LATE)
    given = last_change(league)
    add_round(series, "3", "out")
    assert "1 +10 −10 ± −25 Late 2 −3 +3" in scores(scorer, series)
    assert totals(series) == points_in(league) == {"Ann": -18, "Bob": -7}
    for page in ("result", "series_history"):
        assert "Penalty of 25 for Ann: Late" in text_of(scorer.get(series_url(page, series)))
    assert "−25 Late" in text_of(scorer.get(series_url("print_series", series)))
    undo(scorer, given)
    assert totals(series) == points_in(league) == {"Ann": 7, "Bob": -7}


def test_second_phone_gets_the_line(viewer, series):
    stamp = viewer.get(series.get_absolute_url()).context["series"].sheet_stamp
    add_adjustment(series, "Bob", 5, "<b>Tea</b>")
    news = viewer.get(series_url("news", series), {"stamp": stamp}, headers=SCRIPT)
    assert "&lt;b&gt;Tea" in news.text
    assert "<b>Tea" not in news.text


def test_form_sent_twice_gives_one_line(scorer, series):
    for _ in range(2):
        post(scorer, series_url("adjust", series), **LATE, key="once")
    assert totals(series)["Ann"] == -15


@pytest.mark.parametrize("typed", ["25", "-25", " − 25 ", "٢٥"])
def test_penalty_may_be_typed_with_its_minus(scorer, series, typed):
    post(scorer, series_url("adjust", series), **LATE | {"points": typed})
    assert totals(series)["Ann"] == -15


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *(("points", text) for text in ("", "0", "+25", "2.5", "1.000", "10001", "9" * 5000)),
        *(("reason", text) for text in ("", "\u200b", "x" * 101)),
        ("player", "Cy"),
    ],
)
def test_bad_value_is_refused_beside_its_field(scorer, series, field, typed):
    response = post(scorer, series_url("adjust", series), **LATE | {field: typed})
    assert list(response.context["form"].errors) == [field]
    assert not Adjustment.objects.exists()


def test_line_is_fixed_and_deleted_but_never_from_a_stale_page(scorer, series):
    row = add_adjustment(series, "Ann", -25)
    fixed = {"player": "Bob", "sign": "+", "points": "3", "reason": "Tea", "version": row.version}
    edit(scorer, row, **fixed)
    for stale in (fixed | {"points": "4"}, fixed | {"delete": "yes"}):
        assert "Someone changed this" in text_of(edit(scorer, row, **stale))
    assert totals(series) == {"Ann": 10, "Bob": -7}
    row.refresh_from_db()
    for _ in range(2):
        assert edit(scorer, row, delete="yes", version=row.version).status_code == 302
    assert totals(series) == {"Ann": 10, "Bob": -10}
    assert "has been deleted" in text_of(scorer.get(series_url("adjustment", series, row.pk)))


def test_game_takes_a_hundred_even_by_way_of_undo(scorer, league, series):
    first = add_adjustment(series, "Ann", 1)
    edit(scorer, first, delete="yes", version=first.version)
    deletion = last_change(league)
    Adjustment.objects.bulk_create(
        Adjustment(series=series, player=first.player, points=1) for _ in range(99)
    )
    add_adjustment(series, "Ann", 1)
    with pytest.raises(Refused, match="at most 100"):
        add_adjustment(series, "Ann", 1)
    assert "at most 100" in text_of(undo(scorer, deletion))


def test_bonus_ends_a_game_by_its_target_until_it_is_undone(scorer, league):
    league.profiles.filter(name="Traditional").update(rules=replace(Rules(), series_target=100))
    series = make_series(league, ["Ann", "Bob"], [("out", "10")])
    add_adjustment(series, "Bob", 110)
    assert "Finished. Bob won." in scores(scorer, series)
    undo(scorer, last_change(league))
    assert not sheet_of(series).finished


def test_penalty_stays_one_under_other_rules(scorer, league):
    series = make_series(league, ["Ann + Cy", "Bob"], [("out", "10")])
    add_adjustment(series, "Ann", -25)
    assert totals(series) == {"Cy": 10, "Bob": -10, "Ann": -15}
    for key, expected in [
        ("winner_zero", {"Cy": 0, "Bob": 10, "Ann": 25}),
        ("wins_only", {"Ann + Cy": 1, "Bob": 0}),
    ]:
        assert scorer.get(series_url("what_if", series)).status_code == 200
        post(scorer, series_url("what_if_under", series, key), version=series.version)
        assert totals(series) == expected
    assert "(−25) Late" in scores(scorer, series)


def test_teams_line_stays_with_those_who_shared_the_rack(scorer, league):
    series = make_series(league, ["Ann + Cy", "Bob"], [("out", "10")])
    post(scorer, series_url("adjust", series), **LATE | {"player": "Ann + Cy"})
    assert totals(series) == {"Bob": -10, "Ann + Cy": -15}
    reseat(scorer, series, seat1="Ann + Dee", since="now")
    add_round(series, None, "1", "out")
    assert points_in(league) == {"Ann": -14, "Cy": -15, "Dee": 1, "Bob": -11}


def test_penalty_follows_a_mended_name_and_a_handicap_stays_its_players(scorer, league, series):
    make_series(league, ["Cy", "Dee"])
    give_handicap(league, "Cy", 100)
    post(scorer, series_url("series_handicap", series, series.seatings.first().player_id), **LATE)
    add_adjustment(series, "Ann", -3)
    assert totals(series)["Ann"] == -18
    reseat(scorer, series, seat1="Cy", since="start")
    assert totals(series) == points_in(league) == {"Cy": 107, "Bob": -10}
    undo(scorer, last_change(league))
    assert totals(series) == points_in(league) == {"Ann": -18, "Bob": -10}


def test_penalty_stays_with_someone_who_changes_partners_before_playing(scorer, league):
    series = make_series(league, ["Ann + Cy", "Bob + Dee"])
    add_adjustment(series, "Cy", -25)
    reseat(scorer, series, seat1="Ann + Bob", seat2="Cy + Dee")
    add_round(series, "out", "10")
    assert totals(series) == {"Ann + Bob": 10, "Cy": -35, "Dee": -10}


def test_teams_penalty_stays_with_members_who_part_before_playing(scorer, league):
    series = make_series(league, ["Ann + Cy", "Bob + Dee"])
    add_adjustment(series, "Ann + Cy", -25)
    reseat(scorer, series, seat1="Ann + Bob", seat2="Cy + Dee")
    parted = last_change(league)
    add_round(series, "out", "10")
    assert totals(series) == {"Ann": -15, "Bob": 10, "Cy": -35, "Dee": -10}
    undo(scorer, parted)
    assert totals(series) == {"Ann + Cy": -15, "Bob + Dee": -10}


def test_no_undo_takes_the_seat_from_under_a_penalty(scorer, league, series):
    reseat(scorer, series, joining="Cy")
    joined = last_change(league)
    add_adjustment(series, "Cy", -25)
    assert "without its player" in text_of(undo(scorer, joined))


def test_handicap_comes_with_each_game_and_can_be_left_off_once(scorer, league, series):
    bob = league.players.get(name="Bob")
    post(scorer, reverse("handicap", args=[league.pk, bob.pk]), sign="+", points="20")
    games = [series]
    for leave_off in (False, True, False):
        games.append(play_again(Author.on_server(league), series=games[-1], day=series.date).series)
        add_round(games[-1], "out", "10")
        if leave_off:
            row = games[-1].adjustments.get()
            edit(scorer, row, delete="yes", version=row.version)
            reseat(scorer, games[-1], joining="Cy", since="now")
    assert [totals(game)["Bob"] for game in games] == [-10, 10, -10, 10]
    assert "± +20 Handicap 1 +10 −10" in scores(scorer, games[-1])
    post(scorer, series_url("series_handicap", games[-1], bob.pk), sign="+", points="")
    assert [totals(game)["Bob"] for game in games] == [-10, 10, -10, -10]
    assert not make_series(league, ["Ann", "Bob"]).adjustments.exists()


def test_no_undo_brings_back_a_handicap_beside_its_successor(scorer, league, series):
    url = series_url("series_handicap", series, league.players.get(name="Bob").pk)
    post(scorer, url, sign="+", points="20")
    row = series.adjustments.get()
    edit(scorer, row, delete="yes", version=row.version)
    left_off = last_change(league)
    post(scorer, url, sign="+", points="30")
    assert "give Bob two handicaps" in text_of(undo(scorer, left_off))
    assert totals(series)["Bob"] == 20


def test_merge_with_the_name_that_was_mended_gives_one_handicap(scorer, league, series):
    make_series(league, ["Robert", "Dee"])
    for name in ("Bob", "Robert"):
        give_handicap(league, name, 20)
    game = make_series(league, ["Ann", "Bob"], [("out", "1")])
    reseat(scorer, game, seat2="Robert", since="start")
    merge(league, "Robert", into="Bob")
    assert totals(game) == {"Bob": 19, "Ann": 1}


def test_merged_players_keep_their_penalties_and_one_handicap(owner, league, series):
    make_series(league, ["Robert", "Dee"])
    give_handicap(league, "Bob", 20)
    give_handicap(league, "Robert", 7)
    game = make_series(league, ["Ann", "Bob"], [("out", "1")])
    add_adjustment(game, "Bob", -100)
    reseat(owner, game, seat2="Robert", since="now")
    add_round(game, "out", None, "2")
    apart = {"Ann": 3, "Bob": -81, "Robert": 5}
    assert totals(game) == apart
    merged = merge(league, "Bob", into="Robert")
    assert totals(game) == {"Ann": 3, "Robert": -96}
    assert points_in(league)["Robert"] == -106
    undo(owner, merged)
    assert totals(game) == apart


def test_game_that_never_had_one_is_read_without_asking_for_any(series):
    with CaptureQueriesContext(connection) as queries:
        load_sheet(series)
    assert len(queries) == 2
