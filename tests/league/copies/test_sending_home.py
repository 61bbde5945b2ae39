"""What a copy's changes do at home, whatever happened there meanwhile."""

import json
from datetime import date
from uuid import uuid4

import pytest

from league.access.founding import create_league
from league.home.actions import name_series
from league.models import Arrival, League, Role, Series
from league.nights.actions.nights import delete_night, end_night, next_sitting
from league.old_evenings.actions import OldEvening, Result, add_old_evening
from league.play.actions.adjustments import delete_adjustment, set_handicap
from league.play.actions.rounds import correct_round, delete_round
from league.play.actions.seats import reseat
from league.play.actions.series import delete_series, finish_series, play_again, set_series_counts
from league.rules.actions import edit_profile, switch_rules
from league.rules.queries.what_if import other_conventions
from league.standings.actions.roster import merge_players, rename_player
from league.standings.actions.seasons import add_season
from league.web.refusals import Refused
from scoring import Rules, parse_rack
from scoring.nights.formats import Format, Stage
from tests.factories import (
    add_adjustment,
    add_round,
    client_for,
    give_handicap,
    make_night,
    make_series,
    series_url,
    set_default,
    sheet_of,
    text_of,
    totals,
)
from tests.league.copies.trips import Delivery, Phone, do, games, twin, undo
from tests.score_files import bring, take

FIRST = {"Ann": "out", "Bob": "5"}


def correct(played, *texts):
    racks = {seat: parse_rack(text, Rules()) for seat, text in enumerate(texts, 1)}
    do(correct_round, played.series.league, played=played, racks=racks, version=played.version)


def rename(league, was, name):
    player = league.players.get(name=was)
    do(rename_player, league, player=player, name=name, version=player.version)


def join(series, name):
    version = sheet_of(series).lineup_version
    do(reseat, series.league, series=series, seats={}, joining=[name], version=version)


def names(league):
    return sorted(
        one.name for one in league.players.filter(seatings__series__deleted=False).distinct()
    )


def test_games_corrections_and_deletions_arrive_as_one_change(league, game):
    spare, untouched = make_series(league), make_series(league)
    phone = Phone(league)
    here = twin(game, phone.league)
    correct(here.rounds.get(), "out", "6")
    join(here, "Cy")
    add_round(here, "2", "3", "out")
    do(
        name_series,
        phone.league,
        series=here,
        name="Rome",
        note="Hot",
        version=here.caption_version,
    )
    do(delete_series, phone.league, series=twin(spare, phone.league))
    do(play_again, phone.league, series=here, day=date(2025, 12, 25))
    assert str(untouched.uid) not in phone.changes().decode()
    before, count = games(league), league.changes.count()

    said = phone.send_home().text

    assert "1 game is new. 1 game has changed. 1 game is deleted." in said
    played_on = [{"Ann": "out", "Bob": "6"}, {"Ann": "2", "Bob": "3", "Cy": "out"}]
    assert games(league) == games(phone.league) == [played_on, [], []]
    game.refresh_from_db()
    assert (game.name, game.note, game.ended_by_hand) == ("Rome", "Hot", True)
    assert league.series.latest("pk").follows == game
    assert league.changes.count() == count + 1
    undo(league)
    assert games(league) == before


def test_adjustments_handicaps_old_evenings_and_games_for_fun_travel(league, game, phone):
    add_adjustment(game, "Bob", 3, "Cake")
    phone.take()
    copy, here = phone.league, twin(game, phone.league)
    cake = here.adjustments.get()
    do(delete_adjustment, copy, adjustment=cake, version=cake.version)
    add_adjustment(here, "Ann", -20, "Late")
    give_handicap(copy, "Bob", 30)
    away = make_series(copy, ["Ann + Cy", "Bob"], [("out", "4")])
    add_adjustment(away, "Ann + Cy", 7, "Brave")
    do(set_series_counts, copy, series=away, counts=False)
    evening = OldEvening(date(2019, 1, 1), [Result(["Ann"], 12), Result(["Bob"], -12)])
    do(add_old_evening, copy, evening=evening, profile=copy.default_profile)
    phone.send_home()
    assert totals(game) == {"Ann": -15, "Bob": -5}
    assert totals(twin(away, league)) == {"Ann + Cy": 11, "Bob": 26}
    assert not twin(away, league).counts
    assert league.players.get(name="Bob").handicap == 30
    assert totals(league.series.get(date__year=2019)) == {"Ann": 12, "Bob": -12}
    assert json.loads(phone.changes())["edits"] == {}


def test_file_arrives_once_however_often_it_is_sent(league, phone):
    make_series(phone.league, ["Ann", "Bob"], [("out", "9")])
    file = phone.changes()
    phone.send(file)
    count = league.changes.count()
    assert "Everything in this file has arrived already." in phone.send(file).text
    assert (league.series.count(), league.changes.count()) == (2, count)


def test_after_a_lost_answer_the_copy_plays_on_and_sends_again(league, phone):
    away = make_series(phone.league, ["Ann", "Zoe"], [("out", "9")])
    older = phone.changes()
    phone.send(older)
    correct(away.rounds.get(), "out", "8")
    add_round(away, "2", "out")
    rename(phone.league, "Zoe", "Zoë")
    assert not phone.send().questions
    assert "A newer file from that phone has arrived already" in phone.send(older).text
    assert games(league) == [[FIRST], [{"Ann": "out", "Zoë": "8"}, {"Ann": "2", "Zoë": "out"}]]


def test_game_deleted_after_a_lost_answer_is_deleted_at_home_too(league, phone):
    away = make_series(phone.league, ["Ann", "Bob"], [("out", "9")])
    phone.send()
    do(delete_series, phone.league, series=away)
    phone.take()
    assert "Deleted: 24 December 2025" in phone.page()
    phone.send_home()
    assert games(league) == games(phone.league) == [[FIRST]]


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize(("answer", "count"), [("again", 2), ("home", 1)])
def test_undone_changes_are_offered_again_and_not_resent(league, phone, heard, answer, count):
    make_series(phone.league, ["Ann", "Bob"], [("out", "9")])
    phone.send()
    if heard:
        phone.take()
    undo(league)
    assert ("Some of your changes were undone at home." in phone.take()) == heard
    assert "1 game is only on this phone." in phone.page("league")
    offer = phone.send()
    assert "These changes were undone" in offer.text
    assert "New: 24 December 2025 · Ann +9, Bob −9" in offer.text
    assert league.series.count() == 1
    offer.choose(answer)
    phone.take()
    assert league.series.count() == phone.league.series.count() == count
    assert "Home has everything" in phone.page()


def test_games_that_a_restore_took_from_home_are_offered_again(league, phone):
    away = make_series(phone.league, ["Ann", "Bob"], [("out", "9")])
    phone.send_home()
    for rows in (Arrival.objects.all(), Series.objects.filter(league=league, uid=away.uid)):
        rows.delete()
    phone.take()
    phone.send_home()
    assert games(league) == [[FIRST], [{"Ann": "out", "Bob": "9"}]]


def test_undo_at_home_cannot_take_later_arrivals_with_it(league):
    game = make_series(league, ["Ann", "Bob"])
    phone = Phone(league)
    add_round(twin(game, phone.league), "out", "9")
    away = make_series(phone.league, ["Ann", "Bob"])
    phone.send_home()
    first = league.changes.latest("pk")
    add_round(away, "out", "3")
    phone.send_home()
    for change in (game.changes.get(), first):
        with pytest.raises(Refused, match="A phone has sent changes to the same games since"):
            undo(league, change)
    undo(league)
    undo(league, first)
    assert games(league) == [[]]


@pytest.mark.parametrize(
    ("answer", "later"), [("home", ["6"]), ("phone", ["8"]), ("together", ["6", "8"])]
)
def test_game_played_on_both_sides_shows_each_version(league, game, phone, answer, later):
    add_round(game, "out", "6")
    add_round(twin(game, phone.league), "out", "8")
    question = phone.send()
    assert "As it is at home Ann +11, Bob −11 Round 2: Ann out, Bob 6" in question.text
    assert "As it is on the phone Ann +13, Bob −13 Round 2: Ann out, Bob 8" in question.text
    assert "With the changes of both Ann +19, Bob −19" in question.text
    assert game.rounds.count() == 2
    question.choose(answer)
    phone.take()
    expected = [[FIRST, *({"Ann": "out", "Bob": rack} for rack in later)]]
    assert games(league) == games(phone.league) == expected


def test_wrong_choice_is_undone_and_the_phones_version_comes_back(league, game, phone):
    add_round(game, "out", "6")
    add_round(twin(game, phone.league), "out", "8")
    phone.send_home("home")
    undo(league)
    phone.take()
    phone.send().choose("again").choose("together")
    assert totals(game) == {"Ann": 19, "Bob": -19}


def test_waiting_round_that_was_typed_again_on_the_copy_counts_once(league, game, phone):
    add_round(game, "out", "6")
    for rack in ("6", "8"):
        add_round(twin(game, phone.league), "out", rack)
    phone.send_home("together")
    assert totals(game) == {"Ann": 19, "Bob": -19}


def test_penalty_and_handicap_that_were_typed_again_on_the_copy_count_once(league, game, phone):
    for series in (game, twin(game, phone.league)):
        add_adjustment(series, "Ann", -20)
        bob = series.league.players.get(name="Bob")
        do(set_handicap, series.league, player=bob, points=30, series=series)
    add_round(game, "out", "6")
    add_adjustment(series, "Ann", -20)
    phone.send_home("together")
    assert totals(game) == totals(series) == {"Ann": -29, "Bob": 19}


def test_waiting_round_that_arrives_after_the_copys_is_asked_about(league, game, phone, scorer):
    for rack in ("6", "8"):
        add_round(twin(game, phone.league), "out", rack)
    phone.send_home()
    waiting = {"key": "a", "out": 1, "seen": f"#{game.rounds.earliest('pk').pk}", "rack2": 6}
    assert scorer.post(series_url("save_round", game), waiting).status_code == 409
    assert totals(game) == {"Ann": 19, "Bob": -19}


def test_after_a_clash_the_phones_new_rounds_can_be_a_second_game(league, game, phone):
    add_adjustment(game, "Bob", -50)
    phone.take()
    for series, name in ((game, "Cy"), (twin(game, phone.league), "Dee")):
        add_round(series, "out", "6")
        join(series, name)
        add_round(series, "1", "3", "out")
    add_adjustment(series, "Dee", 100)
    question = phone.send()
    assert list(question.questions.values()) == [["home", "phone", "both"]]
    assert "as a second game Dee +104, Ann −1, Bob −3" in question.text
    phone.send_home("both")
    assert games(league) == games(phone.league)
    assert [totals(one) for one in league.series.order_by("pk")] == [
        {"Ann": 10, "Bob": -64, "Cy": 4},
        {"Ann": -1, "Bob": -3, "Dee": 104},
    ]


def test_round_corrected_on_both_sides_offers_no_second_game(league, game, phone):
    correct(game.rounds.get(), "out", "6")
    correct(twin(game, phone.league).rounds.get(), "out", "7")
    assert list(phone.send().questions.values()) == [["home", "phone"]]


def test_answer_does_not_count_if_the_game_has_changed_again(league, game, phone):
    add_round(game, "out", "6")
    add_round(twin(game, phone.league), "out", "8")
    question = phone.send()
    add_round(game, "out", "7")
    assert "Round 3: Ann out, Bob 7" in question.choose("phone").text
    assert game.rounds.count() == 3


@pytest.mark.parametrize(("answer", "count"), [("home", 0), ("phone", 1)])
def test_game_deleted_at_home_and_played_on_the_phone(league, game, phone, answer, count):
    add_round(twin(game, phone.league), "out", "8")
    do(delete_series, league, series=game)
    assert "Deleted, as it is at home" in phone.send().text
    phone.send_home(answer)
    assert games(league) == games(phone.league) == [[FIRST, {"Ann": "out", "Bob": "8"}]] * count


def test_game_deleted_on_the_phone_and_played_at_home_is_asked_about(league, game, phone):
    do(delete_series, phone.league, series=twin(game, phone.league))
    add_round(game, "out", "8")
    assert "Deleted, as it is on the phone" in phone.send().text
    phone.send_home("home")
    assert games(phone.league) == [[FIRST, {"Ann": "out", "Bob": "8"}]]


def test_same_change_on_both_sides_needs_no_question(league, game, phone):
    for series in (game, twin(game, phone.league)):
        do(finish_series, series.league, series=series)
    assert not phone.send().questions


def test_round_that_comes_back_on_the_copy_returns_to_its_place(league, game, phone):
    here = twin(game, phone.league)
    first = here.rounds.get()
    add_round(here, "out", "8")
    deletion = do(delete_round, phone.league, played=first, version=first.version)
    phone.send_home()
    undo(phone.league, deletion)
    phone.send_home()
    assert games(league) == [[FIRST, {"Ann": "out", "Bob": "8"}]]


@pytest.mark.parametrize("fresh_file_first", [True, False])
def test_new_player_made_on_both_sides_is_one_person(league, phone, fresh_file_first):
    make_series(league, ["Ann", "Zoe"], [("out", "1")])
    make_series(phone.league, ["Bob", "ZOE"], [("out", "2")])
    if fresh_file_first:
        phone.take()
    phone.send_home()
    assert names(league) == names(phone.league) == ["Ann", "Bob", "Zoe"]
    assert "Home has everything" in phone.page()


def test_players_are_known_through_renames_and_merges_at_home(league, game):
    make_series(league, ["Ann", "Bobby"], [("out", "1")])
    phone = Phone(league)
    away = make_series(phone.league, ["Ann", "Bobby", "Anna"], [("out", "2", "3")])
    add_round(twin(game, phone.league), "out", "4")
    bobby, bob = (league.players.get(name=name) for name in ("Bobby", "Bob"))
    do(merge_players, league, player=bobby, into=bob)
    rename(league, "Ann", "Anna")
    phone.send_home()
    assert totals(twin(away, league)) == totals(away) == {"Anna": 5, "Bob": -2, "Anna (2)": -3}


def test_two_who_were_merged_at_home_cannot_arrive_in_one_round(league, game):
    make_series(league, ["Ann", "Bobby"])
    phone = Phone(league)
    make_series(phone.league, ["Bob", "Bobby"], [("out", "2")])
    bobby, bob = (league.players.get(name=name) for name in ("Bobby", "Bob"))
    do(merge_players, league, player=bobby, into=bob)
    assert "That would give Bob two racks in round 1." in phone.send().text
    assert league.series.count() == 2


def test_names_swapped_on_the_copy_are_swapped_at_home(league, phone):
    for was, name in (("Ann", "X"), ("Bob", "Ann"), ("X", "Bob")):
        rename(phone.league, was, name)
    phone.send_home()
    assert games(league) == games(phone.league) == [[{"Bob": "out", "Ann": "5"}]]
    undo(league)
    assert games(league) == [[FIRST]]


def test_of_two_renames_the_one_at_home_stays(league, phone):
    rename(league, "Bob", "Robert")
    rename(phone.league, "Bob", "Bobby")
    phone.send_home()
    assert names(league) == names(phone.league) == ["Ann", "Robert"]


def test_game_from_a_season_that_has_ended_counts_under_that_seasons_rules(league, phone, viewer):
    do(add_season, league, name="2020", first_day=date(2020, 1, 1), last_day=date(2020, 12, 31))
    set_default(league, "Tournament")
    make_series(phone.league, ["Ann", "Bob"], [("out", "9")], day=date(2020, 12, 30))
    phone.send_home()
    assert league.seasons.get().rules == phone.league.seasons.get().rules == Rules()
    assert totals(league.series.get(date__year=2020)) == {"Ann": 9, "Bob": -9}


def test_night_begun_on_the_copy_arrives_and_can_go_on_there(league, phone):
    with phone.in_pocket():
        night = make_night(phone.league, ["Ann", "Bob", "Cy"], Format((Stage(sittings=2),)))
        add_round(night.series.get(), "out", "3", "4")
    phone.send_home()
    with phone.in_pocket():
        do(next_sitting, phone.league, night=night, after=1)
        add_round(night.series.get(sitting=2), "out", "1", "2")
        do(end_night, phone.league, night=night, after=2)
    assert "1 game is new. 1 game has changed." in phone.send_home().text
    assert (league.nights.get().ended, league.nights.get().series.count()) == (True, 2)
    assert games(league) == games(phone.league)
    undo(league)
    assert league.nights.get().series.count() == 1
    undo(league, back=False)
    with phone.in_pocket():
        do(delete_night, phone.league, night=night)
    phone.send_home()
    assert games(league) == [[FIRST]]


def test_open_sheet_at_home_shows_what_arrived(league, game, phone, viewer):
    viewer.get(series_url("sheet", game))
    add_round(twin(game, phone.league), "out", "44")
    phone.send()
    assert "+49" in text_of(viewer.get(series_url("sheet", game)))


def test_viewer_link_delivers_nothing(league, phone, viewer):
    make_series(phone.league)
    assert Delivery(viewer, league, phone.changes()).response.status_code == 403
    assert league.series.count() == 1


def test_edited_file_does_no_more_than_the_link_could(league, phone, owner):
    rename(phone.league, "Bob", "Bobby")
    make_series(phone.league, ["Ann", "Zoe"], [("out", "J")])
    file = json.loads(phone.changes())
    for player in (*file["players"], *(after["player"] for _, after in file["edits"].values())):
        if player:
            player["hidden"] = True
    (game,) = (one for _, after in file["edits"].values() for one in after["series"])
    game["rules"]["joker_value"] = 77
    edited = json.dumps(file).encode()
    assert "This needs the owner link" in phone.send(edited).text
    assert names(league) == ["Ann", "Bob"]
    Delivery(owner, league, edited)
    assert names(league) == ["Ann", "Bobby", "Zoe"]
    assert not league.players.filter(hidden=True).exists()
    assert league.changes.latest("pk").undo_role == Role.OWNER


def test_edited_file_seats_no_larger_team_than_a_page_does(league, phone):
    away = make_series(phone.league, ["A + B + C", "D + E + F", "G"])
    file = json.loads(phone.changes())
    seats = file["edits"][str(away.uid)][1]["series"][0]["seats"]
    seats[0]["players"] += seats.pop(1)["players"]
    assert "can share a rack" in phone.send(json.dumps(file).encode()).text
    assert league.series.count() == 1


def test_edited_file_makes_no_other_game_a_sequel(league, game, phone):
    away = make_series(phone.league)
    file = json.loads(phone.changes())
    file["edits"][str(away.uid)][1]["follows"] = {
        str(one.uid): str(away.uid) for one in (game, away)
    }
    phone.send(json.dumps(file).encode())
    assert [one.follows for one in league.series.all()] == [None, None]


def test_scorer_delivers_games_under_rules_that_were_edited_meanwhile(league, phone):
    make_series(phone.league, ["Ann", "Bob"], [("out", "9")], profile="Tournament")
    profile = league.profiles.get(name="Tournament")
    edit = {"name": profile.name, "rules": Rules(joker_value=77), "version": profile.version}
    do(edit_profile, league, profile=profile, **edit)
    assert "1 game is new." in phone.send().text


def test_file_of_another_league_is_refused(phone):
    other = create_league(name="Next door")
    delivery = Delivery(client_for(other, Role.OWNER), other, phone.changes())
    assert "This file is from another league." in delivery.text


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "This file is damaged"),
        (lambda text: b"\xff\x00", "This file is damaged"),
        (lambda text: b"[]", "Other files go in under Import."),
        (lambda text: text.replace(b'"version":', b'"version":99'), "from a newer Rackbook"),
        (lambda text: text.replace(b'"out"', b'"lots"'), "This file is damaged"),
        (lambda text: text.replace(b'"players":["', b'"players":["x'), "This file is damaged"),
        (lambda text: text.replace(b'"round_ids"', b'"ids"'), "This file is damaged"),
        (lambda text: text + b" " * 2**21, "This file is more than 2 MB."),
    ],
)
def test_bad_file_is_refused_with_its_cause(league, phone, damage, message):
    make_series(phone.league, ["Ann", "Bob"], [("out", "9")])
    assert message in phone.send(damage(phone.changes())).text
    assert league.series.count() == 1


def test_scorer_delivers_a_game_that_was_switched_to_another_way_of_scoring(league, game, phone):
    here = twin(game, phone.league)
    for option in other_conventions(here):
        here.refresh_from_db()
        do(switch_rules, phone.league, series=here, to=option, version=here.version)
        assert "1 game has changed." in phone.send_home().text
        assert twin(game, league).rules == option.rules


def handicaps(*leagues):
    return [league.players.get(name="Zoe").handicap for league in leagues]


@pytest.mark.parametrize("fresh_file_first", [True, False])
@pytest.mark.parametrize(("at_home", "kept"), [(0, 30), (10, 10)])
def test_new_player_made_on_both_sides_keeps_a_handicap(
    league, phone, fresh_file_first, at_home, kept
):
    for side, points in ((league, at_home), (phone.league, 30)):
        make_series(side, ["Ann", "Zoe"])
        give_handicap(side, "Zoe", points)
    if fresh_file_first:
        phone.take()
    phone.send_home()
    assert handicaps(league, phone.league) == [kept, kept]
    assert "Home has everything" in phone.page()


@pytest.mark.parametrize("fresh_file_first", [True, False])
def test_player_who_has_lost_their_seats_at_home_arrives_as_on_the_phone(
    league, phone, fresh_file_first
):
    only_game = make_series(league, ["Ann", "Zo"])
    phone.take()
    do(delete_series, league, series=only_game)
    rename(phone.league, "Zo", "Zoe")
    make_series(phone.league, ["Ann", "Zoe"])
    if fresh_file_first:
        phone.take()
    give_handicap(phone.league, "Zoe", 30)
    phone.send_home()
    assert handicaps(league, phone.league) == [30, 30]


def test_new_player_of_an_undone_arrival_comes_again_as_on_the_phone(league, phone):
    make_series(phone.league, ["Ann", "Zo"])
    phone.send_home()
    undo(league)
    rename(phone.league, "Zo", "Zoe")
    give_handicap(phone.league, "Zoe", 30)
    phone.send_home("again")
    assert handicaps(league, phone.league) == [30, 30]


@pytest.mark.parametrize(("answer", "count"), [("home", 1), ("again", 2)])
@pytest.mark.parametrize("pad", [True, False])
def test_totals_that_both_sides_typed_from_paper_are_asked_about(league, phone, pad, answer, count):
    # A pad's total is the year's, whichever day it was typed on.
    for side, day in ((league, 1), (phone.league, 1 + pad)):
        results = [Result(["Ann"], 400 + day), Result(["Bob"], -412)]
        evening = OldEvening(date(2019, 1, day), results, carried_forward=pad)
        do(add_old_evening, side, evening=evening, profile=side.default_profile)
    assert phone.send().questions
    phone.send_home(answer)
    assert [one.series.filter(date__year=2019).count() for one in (league, phone.league)] == [
        count
    ] * 2


def test_redo_at_home_seats_nobody_behind_the_racks_of_the_phones_newcomer(league, game, phone):
    join(game, "Cy")
    joining = league.changes.latest("pk")
    undo(league, joining)
    join(here := twin(game, phone.league), "Dee")
    add_round(here, "2", "3", "out")
    phone.send_home()
    with pytest.raises(Refused):
        undo(league, joining, back=False)
    assert totals(game) == {"Ann": 3, "Bob": -8, "Dee": 5}


def test_play_again_offers_the_same_rules_on_either_side(league):
    game = make_series(league, ["Ann", "Bob"], profile="Tournament")
    phone = Phone(league)
    assert twin(game, phone.league).next_profile.name == "Tournament"
    away = make_series(phone.league, ["Ann", "Bob"], profile="Tournament")
    phone.send_home()
    assert twin(away, league).next_profile.name == "Tournament"
    set_default(league, "Twist")
    away = make_series(phone.league, ["Ann", "Bob"], profile="Tournament")
    phone.send_home()
    assert twin(away, league).next_profile.name == "Twist"


def test_home_that_moved_by_its_export_gets_no_old_games_again(league, phone):
    kept, mistake = (make_series(phone.league, ["Ann", "Bob"], [("out", n)]) for n in "89")
    phone.send_home()
    add_round(twin(kept, league), "out", "2")
    do(delete_series, league, series=twin(mistake, league))
    phone.take()
    exported = take(league, "json")
    League.objects.filter(pk=league.pk).update(uid=uuid4())
    bring(exported, "Moved")
    phone.home = League.objects.get(name="Moved")
    phone.browser = client_for(phone.home, Role.SCORER)
    phone.take()
    assert "Home has everything" in phone.page()
    assert games(phone.league) == games(league)
