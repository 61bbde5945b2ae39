"""Those who do not play: their byes, walkovers and rulings, in the league and in its exports."""

from dataclasses import replace

import pytest

from league.access.founding import create_league
from league.journal.door import Author
from league.nights.actions import nights, people
from league.nights.actions.rulings import disqualify, give_penalty, reinstate
from league.nights.queries.nights import load_night
from league.standings.queries.scope import Scope
from league.standings.queries.standings import plain_rows, standings_of
from scoring.nights.formats import Format, Stage
from scoring.rankings import Ranking
from tests.factories import make_night, text_of
from tests.league.nights.club import (
    CLUB,
    attendee,
    play_by_name,
    play_round,
    play_sitting,
    seating,
    table_of,
    url,
)
from tests.league.sending import last_change, post, undo
from tests.score_files import bring, take

PAIRS = Format((Stage(1, 1),), seats=2)


@pytest.fixture
def author(league):
    return Author.on_server(league)


def placing(league, *just):
    scope = Scope(league).narrowed(league.players.filter(name__in=just), None)
    return {row["player"]: row["placing_points"] for row in plain_rows(standings_of(scope))}


def play(night, number):
    """One round, which the table's first player wins."""
    table = load_night(night).latest.tables[number]
    play_round(table, {seat.name: 10 * index for index, seat in enumerate(table.playing)})


def byes(night):
    return [bye.player.name for bye in load_night(night).latest.byes]


def tap_leaves(client, night, name, **answer):
    return post(client, url("attendee_leaves", night, attendee(night, name).pk), **answer)


@pytest.mark.parametrize("file_format", ["json", "csv"])
def test_walkover_counts_once_in_a_night_that_is_never_ended(league, author, file_format):
    night, copy = make_night(league, CLUB[:6], PAIRS), create_league(name="Copy")
    leaver, alone = seating(night)[0]
    people.leave(author, attendee=attendee(night, leaver))
    play(night, 2)
    play(night, 3)
    bring(take(league, file_format), copy)
    assert placing(league).get(alone) == placing(copy).get(alone) == 4


def test_walkover_counts_when_the_scores_come_by_import(league, author):
    night, copy = make_night(league, CLUB[:4], PAIRS), create_league(name="Copy")
    leaver, alone = seating(night)[0]
    people.leave(author, attendee=attendee(night, leaver))
    bring(take(league, "json"), copy)
    play(night, 2)
    nights.end_night(Author.on_server(copy), night=copy.nights.get(), after=1)
    bring(take(league, "json"), copy)
    assert placing(copy).get(alone) == 4


def test_bye_follows_the_largest_table_as_its_scores_come_and_go(scorer, league, author):
    night = make_night(league, CLUB[:6], Format((Stage(1, 1),), seats=3))
    wishes = people.Wishes(sits_out=True)
    people.set_wishes(author, attendee=attendee(night, "Ann"), wishes=wishes, sitting=1)
    assert list(map(len, seating(night))) == [3, 2]
    play(night, 2)
    assert placing(league).get("Ann") == 4
    play(night, 1)
    assert placing(league)["Ann"] == 2
    undo(scorer, last_change(league))
    assert placing(league)["Ann"] == 4


def test_walkover_reaches_standings_that_were_cached_without_it(league, author):
    night = make_night(league, CLUB[:6], PAIRS)
    play(night, 1)
    play(night, 2)
    leaver, alone = seating(night)[2]
    assert alone not in placing(league)
    people.leave(author, attendee=attendee(night, leaver))
    assert placing(league)[alone] == 4


@pytest.mark.parametrize(("answer", "points"), [("yes", 4), ("no", None)])
def test_organiser_says_whether_a_leaver_sat_through_their_bye(scorer, league, answer, points):
    night = make_night(league, CLUB[:3], PAIRS)
    (name,) = byes(night)
    assert f"Was {name} here for sitting 1?" in text_of(tap_leaves(scorer, night, name))
    tap_leaves(scorer, night, name, bye=answer)
    assert attendee(night, name).left
    play(night, 1)
    assert placing(league).get(name) == points


def test_nobody_has_a_walkover_where_both_stayed_away(scorer, league):
    night = make_night(league, CLUB[:4], PAIRS)
    play(night, 1)
    first, second = seating(night)[1]
    tap_leaves(scorer, night, first, slip="no")
    assert f"Was {second} here for sitting 1?" in text_of(tap_leaves(scorer, night, second))
    tap_leaves(scorer, night, second, bye="no")
    assert sorted(placing(league)) == sorted(seating(night)[0])


def test_bye_outlasts_a_disqualification_that_is_taken_back(league, author):
    night = make_night(league, CLUB[:3], PAIRS)
    (name,) = byes(night)
    disqualify(author, attendee=attendee(night, name), reason="Rude")
    play(night, 1)
    assert name not in placing(league)
    reinstate(author, attendee=attendee(night, name))
    assert placing(league).get(name) == 4


def test_narrowed_standings_have_a_penalty_from_any_table(league, author):
    night = make_night(league, CLUB[:4], PAIRS)
    winner, loser = seating(night)[1]
    play(night, 1)
    play(night, 2)
    give_penalty(author, attendee=attendee(night, winner), points=1, reason="Gloated")
    assert placing(league, winner, loser) == {winner: 3, loser: 0}
    assert placing(league)[winner] == 3


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_spreadsheet_keeps_the_rulings_of_those_who_played_no_round(league, author, file_format):
    night = make_night(league, [*CLUB[:5], "=Zed"], PAIRS)
    people.leave(author, attendee=attendee(night, "=Zed"))
    nights.redraw_sitting(author, night=night, sitting=1)
    (name,) = byes(night)
    play_sitting(night)
    give_penalty(author, attendee=attendee(night, "=Zed"), points=1.5, reason="Stayed away")
    disqualify(author, attendee=attendee(night, name), reason="Rude")
    exported, copy = take(league, file_format), create_league(name="Copy")
    bring(exported, copy)
    assert (placing(copy).get("=Zed"), placing(copy).get(name)) == (-1.5, None)
    state = load_night(copy.nights.get())
    assert [(one.player.name, one.disqualified) for one in state.disqualified] == [(name, "Rude")]
    assert len(state.rows) == 4
    assert "nothing new" in bring(exported, league)


def test_penalty_in_points_gives_a_no_show_no_place_at_the_night(league, author):
    night = make_night(league, CLUB[:4], Format((Stage(1, 1),), Ranking("total")))
    give_penalty(author, attendee=attendee(night, "Dee"), points=5, reason="Late", sitting=1)
    people.leave(author, attendee=attendee(night, "Dee"))
    play_by_name(night)
    assert [row.player.name for row in load_night(night).rows] == ["Ann", "Bob", "Cy"]


def test_latecomer_with_a_penalty_in_points_can_still_move(league, author):
    night = make_night(league, CLUB[:6], Format((Stage(1, 2),)))
    play(night, 2)
    people.arrive(author, night=night, players=["Zed"])
    give_penalty(author, attendee=attendee(night, "Zed"), points=5, reason="Late", sitting=1)
    assert table_of(night, "Zed") == 2
    people.move_player(author, attendee=attendee(night, "Zed"), table=1, sitting=1)
    play(night, 1)
    # Fourth at the table, Zed holds 30.
    assert [row.tally.points for row in load_night(night).rows if row.player.name == "Zed"] == [-35]


def test_night_can_be_undeleted_though_an_import_gave_a_table_other_rules(scorer, league, author):
    night = make_night(league, CLUB[:4], PAIRS)
    play(night, 1)
    night.series.filter(table=1).update(rules=replace(night.rules, joker_value=50))
    undo(scorer, nights.end_night(author, night=night, after=1))
    undo(scorer, nights.delete_night(author, night=night))
    assert not league.nights.get().ended


def test_dry_run_counts_a_walkover_and_a_penalty_once(league, author):
    night, copy = make_night(league, CLUB[:6], PAIRS), create_league(name="Copy")
    leaver, alone = seating(night)[0]
    people.leave(author, attendee=attendee(night, leaver))
    give_penalty(author, attendee=attendee(night, alone), points=1.5, reason="Gloated")
    league.ranking = Ranking("placing")
    league.save()
    for number in (2, 3):
        play(night, number)
        exported = take(league, "json")
        foretold = bring(exported, copy, "--dry-run").splitlines()
        assert any(line.endswith(alone) and " 2.50 " in line for line in foretold)
        bring(exported, copy)
