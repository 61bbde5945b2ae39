"""The referee's three questions. Who may ask them is in access/test_addresses.py."""

import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from bench.phone import SCRIPT
from league.models import Change, Role
from league.photos import extra, table
from league.referee.queries import solving
from scoring import Rules
from scoring.moves.work import TooMuchWork, Work
from scoring.nights.formats import Format, Stage
from tests.drawn_racks import draw_table
from tests.factories import (
    EVENING,
    client_for,
    make_night,
    make_series,
    series_url,
    text_of,
    totals,
)
from tests.league.photos.files import saved
from tests.league.sending import save

TABLE = "r4 r5 r6 / k7 b7 o7"
SIX = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def ask(client, url=None, **query):
    return client.get(url or reverse("ready_referee"), query, headers=SCRIPT)


def drawn(response):
    """What the answer says, with each drawn meld as its tiles' names in brackets."""
    page = response.content.decode()
    page = re.sub(r'<span class="tile [^>]*>\d*</span>', "", page)
    page = re.sub(r'<span class="tiles" role="img" aria-label="([^"]*)">', r"[\1]", page)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def best(client, **query):
    return drawn(ask(client, question="out", show="on", **query))


def under(league, **rules):
    league.profiles.update(rules=Rules(**rules))
    return series_url("series_referee", make_series(league))


def test_every_illegal_meld_is_named_with_its_reason(client):
    answer = ask(client, table="r4 r5 r9 r11 / k7 b7 o7 / b12 b13 b1 / o2")
    assert drawn(answer) == (
        "3 melds are not legal "
        "✗ [red 4, red 5, red 9, red 11] The numbers of a run follow each other, without a gap. "
        "✗ [blue 12, blue 13, blue 1] A run stops at 13. "
        "✗ [orange 2] A meld needs at least 3 tiles."
    )
    assert json.loads(answer.context["form"].as_understood)["table"]["faults"] == [0, 2, 3]


def test_faults_after_the_fourth_are_folded_away(client):
    answer = drawn(ask(client, table="r1 / r3 / r5 / r7 / r9"))
    assert answer.endswith("The other illegal melds ✗ [red 9] A meld needs at least 3 tiles.")


def test_table_is_judged_by_the_games_own_rules(league, viewer):
    url = under(league, wrap_to=1)
    league.profiles.update(rules=Rules())
    assert "Every meld is legal" in drawn(ask(viewer, url, table="b12 b13 b1"))
    of_league = reverse("referee", args=[league.pk])
    assert "A run stops at 13." in drawn(ask(viewer, of_league, table="b12 b13 b1"))


def test_third_copy_is_legal_only_with_five_or_six_players(league, viewer):
    thrice = " / ".join(["r4 r5 r6"] * 3)
    assert "more red 4s than the set has" in drawn(ask(viewer, table=thrice))
    assert "Every meld is legal" in drawn(ask(viewer, table=thrice, large="on"))
    of_six = series_url("series_referee", make_series(league, SIX))
    assert "Every meld is legal" in drawn(ask(viewer, of_six, table=thrice))


@pytest.mark.parametrize(
    ("tiles", "steps"),
    [
        ("k1 k2 k3 / r4 r5 r6 k7 b7 o7", ["split 1 3"]),
        ("r6 r7 / k1 k2 k3 / r4 r5", ["join 2 0"]),
        ("k1 k2 k3 / k4", ["join 0 1"]),
        ("k1 k2 k4 / r4 r5 r6", ["swap 0 2 k3"]),
        ("r4 r5 r6 / b4 o5 b6", ["swap 1 1 b5"]),
        ("k1 b1 b1", ["swap 0 1 r1", "swap 0 1 o1"]),
        ("k1 J k4", ["swap 0 0 k2", "swap 0 2 k3"]),
        ("k1 k2 b4 / r4 r5 r6", []),
    ],
)
def test_other_grouping_or_tile_is_offered_only_if_it_is_legal(client, tiles, steps):
    assert re.findall(r'data-step="([^"]*)"', ask(client, table=tiles).text) == steps


def test_short_meld_at_a_photos_edge_gets_no_verdict(client):
    answer = ask(client, table="k1 k2 k3 / r4 r5 / o13", edge="0 1 2 7 x")
    assert drawn(answer).startswith(
        "2 melds may go on outside the photo [red 4, red 5] [orange 13]"
    )
    assert "legal" not in drawn(answer)


@pytest.mark.parametrize("meld", ["r4 k9", "r4 r4", "k1 b1 b1"])
def test_meld_that_no_tile_could_save_is_illegal_at_the_edge_too(client, meld):
    answer = drawn(ask(client, table=f"{meld} / b7 k7", edge="0 1"))
    assert answer.startswith("1 meld is not legal")
    assert "1 meld may go on outside the photo [blue 7, black 7]" in answer


@pytest.mark.parametrize("question", ["back", "out"])
def test_table_that_the_photo_cuts_off_is_not_rearranged(client, question):
    position = {"table": "k1 k2 k3 / r4 r5", "rack": "k4", "edge": "1", "show": "on"}
    answer = drawn(ask(client, question=question, **position))
    assert answer.startswith("1 meld may go on outside the photo")
    assert "rack" not in answer


def test_tapped_melds_are_not_told_how_to_be_typed(client):
    assert "Put / between" not in drawn(ask(client, table="r4 r5 r6 k7 b7 o7"))


def test_wreck_is_put_back_around_its_whole_melds(client):
    answer = drawn(ask(client, question="back", table="k1 k2 k3 / r4 r6 / o13 / r5"))
    assert answer.startswith(
        "1 tile goes back to the rack [orange 13] Lay these melds [red 4, red 5, red 6] "
        "Leave these as they lie [black 1, black 2, black 3] "
        "For a failed turn, the player draws 3 tiles."
    )


def test_whole_meld_that_must_be_broken_is_named(client):
    answer = drawn(ask(client, question="back", table="k1 k2 k3 / r4 r5 r6 r7 / k7 b7"))
    assert "Take these melds [red 4, red 5, red 6, red 7] Lay these melds" in answer


@pytest.mark.parametrize(("tiles", "words"), [(0, "draws nothing."), (1, "draws 1 tile.")])
def test_draw_follows_the_rules(league, viewer, tiles, words):
    url = under(league, failed_turn_tiles=tiles)
    answer = drawn(ask(viewer, url, question="back", table="r4 r6 / r5"))
    assert "Every tile has a place" in answer
    assert words in answer


def test_player_points_out_their_own_when_several_choices_would_do(client):
    wreck = {"question": "back", "table": "r5 r6 / r7 / k7 b7"}
    choices = re.findall(r'name="also" value="(\w+)"', ask(client, **wreck).text)
    assert sorted(choices) == ["b7", "k7", "r5", "r6"]
    for own, meld in (("k7", "[red 5, red 6, red 7]"), ("r5", "[black 7, blue 7, red 7]")):
        answer = drawn(ask(client, **wreck, also=own))
        assert f"Lay these melds {meld}" in answer
        assert "Other choices" not in answer


def test_own_tile_goes_back_although_it_fits_and_is_forgotten_once_off_the_table(client):
    answer = drawn(ask(client, question="back", table="r4 r5 r6 r7", own=["r7", "b2"]))
    assert answer.startswith("1 tile goes back to the rack [red 7] Take")


def test_best_move_is_shown_unasked_only_once_the_game_is_over(league, viewer):
    position = {"question": "out", "table": TABLE, "rack": "r7 r8 J"}
    in_play = series_url("series_referee", make_series(league))
    asked = drawn(ask(viewer, in_play, **position))
    assert "Show the best move" in asked
    assert "Yes" not in asked
    assert "Yes: every tile can be played" in drawn(ask(viewer, in_play, **position, show="on"))
    over = series_url("series_referee", make_series(league, rounds=EVENING, finished=True))
    assert "Yes: every tile can be played" in drawn(ask(viewer, over, **position))


def test_best_move_shows_only_the_melds_that_change(client):
    assert best(client, table=TABLE, rack="r3 b12") == (
        "No: 1 tile stays on the rack The best move plays 1 tile, marked ▼. "
        "Take these melds [red 4, red 5, red 6] "
        "Lay these melds [red 3] from the rack [red 4] [red 5] [red 6] Left on the rack [blue 12]"
    )
    assert "No tile of this rack can be played" in best(client, table=TABLE, rack="b12")


def test_best_move_needs_a_legal_table(client):
    assert "Show the referee all the melds" in best(client, rack="r1 r2 r3")
    assert "needs a legal table" in best(client, table="r4 r5", rack="r6")


@pytest.mark.parametrize(
    ("rack", "verdict", "counts"),
    [("r9 r10 r11 b1", "can open, but not", 200), ("r8 r9 r10 b1", "cannot open", 100)],
)
def test_player_who_never_opened_learns_the_penalty(client, rack, verdict, counts):
    answer = best(client, profile="tournament", rack=rack, table="r11 r12 r13", unopened="on")
    assert verdict in answer
    assert f"your rack counts {counts}." in answer


@pytest.mark.parametrize("rule", ["announced_tile", "exact_tile"])
def test_announced_tile_plays_as_exact_tile_and_says_so(league, viewer, rule):
    answer = best(viewer, url=under(league, joker_release=rule), table="k7 b7 J", rack="r7 o1 o2")
    assert "Yes: every tile can be played" in answer
    assert ("cannot know which tile was named" in answer) == (rule == "announced_tile")


def test_twists_jokers_are_judged_but_never_rearranged(client):
    twist = {"profile": "twist", "table": "b2 D b5", "rack": "b6"}
    assert "Every meld is legal" in drawn(ask(client, **twist))
    for question in ("back", "out"):
        assert "cannot" in drawn(ask(client, question=question, profile="twist"))
        answer = drawn(ask(client, question=question, **twist))
        assert answer.startswith("Rackbook cannot work this out with a double")


def test_twists_joker_on_the_rack_is_refused_before_leave_is_asked(client):
    answer = drawn(ask(client, question="out", profile="twist", table=TABLE, rack="r7 M"))
    assert answer.startswith("Rackbook cannot work this out with a double")


def test_typing_error_is_named_and_the_text_is_kept(client):
    page = client.get(reverse("ready_referee"), {"table": "r4 <g5>", "own": "r4"})
    assert "“<g5>” is not a tile" in text_of(page)
    assert 'value="r4 &lt;g5&gt;"' in page.text


def test_position_past_the_bound_gets_its_message_and_no_verdict(client, monkeypatch):
    monkeypatch.setattr(Work.__init__, "__defaults__", (0,))
    assert best(client, table=TABLE, rack="r7 r8 J b12") == str(TooMuchWork())


def test_round_is_saved_while_a_position_is_solved_and_the_next_is_told_to_wait(
    transactional_db, league, monkeypatch
):
    series, began, may_finish = make_series(league), threading.Event(), threading.Event()
    best_move = solving.best_move

    def slow_move(*position, **options):
        began.set()
        may_finish.wait(60)
        return best_move(*position, **options)

    def ask_and_hang_up(phone):
        try:
            return best(phone, table=TABLE, rack="r7")
        finally:
            connection.close()

    monkeypatch.setattr(solving, "best_move", slow_move)
    monkeypatch.setattr(solving, "SECONDS_TO_WAIT", 0)
    first, second = (client_for(league, Role.SCORER) for _ in range(2))
    with ThreadPoolExecutor(1) as threads:
        solved = threads.submit(ask_and_hang_up, first)
        assert began.wait(60)
        turned_away = best(second, table=TABLE, rack="r7")
        save(second, series, "out", "5", "6", "7")
        may_finish.set()
    assert totals(series)["Ann"] == 18
    assert turned_away == "The referee is busy with other tables. Try again"
    assert "Yes" in solved.result()


def test_photo_is_read_under_the_chosen_rules_and_nothing_is_stored(league, scorer, monkeypatch):
    read_table, read_under = table.read_table, []
    monkeypatch.setattr(
        table, "read_table", lambda *both: read_under.append(both[1]) or read_table(*both)
    )
    changes, profile = Change.objects.count(), league.profiles.get(name="Tournament")
    url = reverse("referee_photo", args=[league.pk], query={"profile": profile.pk, "large": "on"})
    reading = scorer.post(url, saved(draw_table(TABLE)), content_type="application/octet-stream")
    assert reading.json()["text"] == TABLE
    assert [(one.joker_value, one.copies) for one in read_under] == [(50, 3)]
    assert Change.objects.count() == changes


def test_camera_is_offered_only_where_it_works(league, scorer, viewer, monkeypatch):
    url = reverse("referee", args=[league.pk])
    assert "Take a photo" in scorer.get(url).text
    assert "Take a photo" not in viewer.get(url).text
    monkeypatch.setattr(extra, "INSTALLED", False)
    assert "Take a photo" not in scorer.get(url).text


def test_referee_is_reached_from_a_sheet_the_timer_and_the_rules(league, viewer):
    series = make_series(league)
    of_series = series_url("series_referee", series)
    doors = {
        series.get_absolute_url(): of_series,
        series_url("series_options", series): of_series,
        reverse("profiles", args=[league.pk]): reverse("referee", args=[league.pk]),
        reverse("ready_profiles"): reverse("ready_referee"),
        reverse("timer"): reverse("ready_referee"),
    }
    for page, referee in doors.items():
        assert f'href="{referee}"' in viewer.get(page).text, page


def test_table_at_a_night_has_the_referee_on_its_sheet(league, viewer):
    series = make_night(league, SIX[:4], Format((Stage(1, 4),))).series.get()
    link = f'id="referee-link" href="{series_url("series_referee", series)}"'
    assert link in viewer.get(series.get_absolute_url()).text
