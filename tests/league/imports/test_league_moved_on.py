"""Files that come into a league with a pad's total, merges, house rules or moved penalties."""

import json
from datetime import date

import pytest
from django.core.management import CommandError

from league.access.founding import create_league
from league.journal.events import summary_of
from league.nights.actions.people import swap_players
from league.nights.actions.rulings import give_penalty
from league.old_evenings.actions import OldEvening, Result, start_from_pad
from league.play.actions.series import delete_series
from league.rules.actions import add_profile
from league.standings.actions.roster import merge_players
from scoring import Rules
from tests.factories import make_night, make_series
from tests.league.archive.test_adjustments import as_csv, game, rows_of
from tests.league.archive.test_bringing_home import as_played, author, copy_of, rename
from tests.league.imports.importing import asked, cells, differences, is_known, load, reverse
from tests.league.nights.club import CLUB, attendee, play_by_name, seating
from tests.score_files import bring, column, take

JULY = "Date,Ann,Bob\n2025-07-01,out,5\n"
CARRIED = "Date,Ann,Bob\nCarried forward,400,-400\n2025-07-01,out,5\n"


def add_pad(league, day=date(2025, 6, 1)):
    pad = OldEvening(day, [Result(["Ann"], 412), Result(["Bob"], -412)], carried_forward=True)
    start_from_pad(author(league), pad=pad, year=day.year)


def merge(league, name, into):
    player, into = (league.players.get(name=one) for one in (name, into))
    return merge_players(author(league), player=player, into=into)


def points(league):
    return column(league, "points")


@pytest.mark.parametrize(("answer", "ann"), [("keep", 417), ("correct", 405), ("add", 817)])
def test_sheets_carried_row_may_be_the_pads_total(league, answer, ann):
    add_pad(league)
    assert asked(CARRIED, league, **{"row:2": "carried"}) == ["changed"]
    [(in_league, _)] = differences(CARRIED, league)
    assert cells(in_league) == "Ann 412 Bob -412"
    said = bring(CARRIED, league, "--row", "2=carried", "--changed", answer)
    assert ("will replace those from the pad" in said) == (answer == "correct")
    assert league.series.filter(carried_forward=True).earliest("pk").date == date(2025, 6, 1)
    assert points(league) == {"Ann": ann, "Bob": -ann}
    assert is_known(CARRIED, league)


def test_pads_total_typed_in_two_places_is_a_question(league):
    make_series(league, ("Ann", "Bob"), [("out", "5")])
    away = copy_of(league)
    for side in (league, away):
        add_pad(side)
    export = take(away, "json")
    assert asked(export, league) == ["changed"]
    load(export, league, changed="keep")
    assert (points(league)["Ann"], is_known(export, league)) == (417, True)


@pytest.mark.parametrize(("answer", "ann"), [("keep", 424), ("remove", 12)])
def test_games_from_before_the_pads_total_may_be_in_it(league, answer, ann):
    add_pad(league)
    assert asked(JULY + "2024-03-01,out,7\n", league) == []
    sheet = JULY + "2025-03-01,out,7\n"
    assert asked(sheet, league) == ["pad"]
    change = load(sheet, league, pad=answer)
    assert ("The pad’s totals were deleted." in summary_of(change)) == (answer == "remove")
    assert (points(league)["Ann"], is_known(sheet, league)) == (ann, True)
    assert asked(sheet + "2025-03-02,out,1\n", league) == []
    reverse(change)
    assert points(league)["Ann"] == 412


def test_names_part_again_when_their_merge_is_undone(league):
    load(sheet := "Date,Annie,Bob,Ann\n2025-01-01,out,1,\n2025-01-02,,2,out\n", league)
    merged = merge(league, "Annie", "Ann")
    load(sheet := sheet + "2025-01-03,3,out,\n", league)
    reverse(merged)
    before = points(league)
    load(sheet + "2025-01-04,out,10,\n2025-01-05,,100,out\n", league)
    gained = {name: total - before[name] for name, total in points(league).items()}
    assert gained == {"Annie": 10, "Bob": -110, "Ann": 100}


def test_merged_name_is_known_though_its_first_game_was_deleted(league):
    load(sheet := "Date,Annie,Bob\n2025-01-01,out,1\n2025-01-02,out,2\n", league)
    make_series(league, ("Ann", "Bob"), [("out", "5")])
    delete_series(author(league), series=game(league))
    merge(league, "Annie", "Ann")
    load(sheet + "2025-01-03,out,10\n", league)
    assert points(league) == {"Ann": 17, "Bob": -17}


def test_other_leagues_export_still_leads_to_a_renamed_player(league):
    make_series(league, ("Ann", "Bob"), [("out", "1")])
    make_series(other := create_league(name="Other"), ("Ann", "Bob"), [("out", "20")], day=None)
    load(take(other, "csv"), league)
    rename(league, "Ann", "Anna")
    make_series(other, ("Ann", "Bob"), [("out", "30")], day=date(2025, 1, 1))
    load(take(other, "csv"), league)
    assert points(league) == {"Anna": 51, "Bob": -51}


def test_rack_corrected_in_the_csv_leaves_the_games_house_rules(league):
    add_profile(author(league), name="Ours", rules=Rules(house_rules="No gloating"))
    make_series(league, ("Ann", "Bob"), [("out", "5")], profile="Ours")
    assert is_known(take(league, "csv"), league)
    first, second = rows_of(league)
    load(as_csv([first, second | {"Rack": 7}]), league, changed="correct")
    assert (points(league)["Ann"], game(league).rules.house_rules) == (7, "No gloating")


@pytest.mark.parametrize("name", ["Ours", ""])
def test_game_typed_into_the_csv_is_played_under_the_rules_of_the_others(league, name):
    add_profile(author(league), name="Ours", rules=Rules(joker_value=50))
    make_series(league, ("Ann", "Bob"), [("out", "5")], profile="Ours")
    typed = {"Date": "2025-12-25", "Series": 2, "Round": 1, "Rules": name}
    racks = [{"Player": "Ann", "Rack": "out"}, {"Player": "Bob", "Rack": "J"}]
    load(as_csv([*rows_of(league), *(typed | one for one in racks)]), league)
    assert points(league)["Ann"] == 55


@pytest.mark.parametrize("moved_here", [True, False])
@pytest.mark.parametrize("direction", [1, -1])
def test_penalty_that_moved_with_its_player_counts_once(league, moved_here, direction):
    night = make_night(league, CLUB[:8])
    names = [table[0] for table in seating(night)][::direction]
    give_penalty(
        author(league), attendee=attendee(night, names[0]), points=25, reason="X", sitting=1
    )
    away = copy_of(league)
    night = (league if moved_here else away).nights.get()
    one, other = (attendee(night, name) for name in names)
    swap_players(author(night), attendee=one, other=other, sitting=1)
    play_by_name(night)
    expected, before = as_played(night.league)[1], as_played(league)
    change = load(export := take(away, "json"), league)
    assert sum(row[2] for row in expected) == -25
    assert (as_played(league)[1], is_known(export, league)) == (expected, True)
    if not moved_here:
        reverse(change)
        assert as_played(league) == before


def test_entrants_who_never_had_a_seat_take_no_room_in_the_league(league, monkeypatch):
    make_night(league, CLUB[:4])
    document = json.loads(take(league, "json"))
    entrants = document["nights"][0]["players"]
    entrants.append(entrants[0] | {"name": "Zoe", "left": True})
    monkeypatch.setattr("league.imports.queries.plan.MOST_PLAYERS", 4)
    load(json.dumps(document), other := create_league(name="Other"))
    assert other.nights.get().attendees.count() == 5


def test_removing_rounds_that_the_sheet_has_lost_never_deletes_the_pads_total(league):
    load(JULY + "2025-07-02,out,6\n", league)
    add_pad(league)
    sheet = JULY + "2025-03-01,out,7\n"
    with pytest.raises(CommandError, match="--pad remove: Yes: delete the pad’s totals"):
        bring(sheet, league, "--missing", "remove")
    dry_run = bring(sheet, league, "--missing", "keep", "--pad", "remove", "--dry-run")
    assert "Ann 412, Bob -412" in dry_run
    assert "The pad's totals would be deleted." in dry_run
    bring(sheet, league, "--missing", "remove", "--yes")
    assert points(league)["Ann"] == 412 + 5 + 7
