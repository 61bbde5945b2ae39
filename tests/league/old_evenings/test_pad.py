"""A couple bring the total from their paper pad, and see it grow beside tonight's."""

import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.journal.door import Author
from league.models import League, Role, Season
from league.play.actions.adjustments import adjust
from league.play.actions.series import set_series_counts
from league.standings.actions.roster import set_hidden
from league.standings.actions.seasons import add_season
from scoring import Rules
from scoring.rankings import Ranking
from tests.factories import add_round, client_for, make_series, series_url, set_ranking, text_of
from tests.league.home.test_start import start
from tests.league.sending import SCRIPT, answer, deliver, fix, last_change, post, racks, save, undo
from tests.score_files import column

pytestmark = pytest.mark.django_db
COUPLE = ["Ann", "Bob"]
TODAY = date(2027, 1, 2)
INVITATION = "Start from your pad’s total"


@pytest.fixture(autouse=True)
def second_of_january(monkeypatch):
    monkeypatch.setattr(League, "today", TODAY)


@pytest.fixture
def tonight(league):
    set_ranking(league, Ranking("total"))
    return make_series(league, COUPLE, day=TODAY)


def pad(client, league, *typed, **fields):
    players = league.players.order_by("pk")
    totals = {f"total{player.pk}": text for player, text in zip(players, typed, strict=False)}
    return post(client, reverse("pad", args=[league.pk]), **{"year": 2027} | totals | fields)


def shown(client, series, name="sheet"):
    return text_of(client.get(series_url(name, series)))


def years(client, series):
    return re.findall(r"(?:20\d\d|Season): [+−]?\d+", shown(client, series))


@pytest.mark.parametrize(
    ("names", "rules", "by"),
    [
        (COUPLE, "traditional", "total"),
        (COUPLE, "winner-scores-zero", "average"),
        (["Ann", "Bob", "Cy"], "traditional", "average"),
        (["Ann + Cy", "Bob"], "traditional", "average"),
    ],
)
def test_only_two_players_start_ranked_by_total(client, names, rules, by):
    sheet = client.get(start(client, *names, profile=rules).url)
    assert League.objects.get().ranking == Ranking(by)
    assert (INVITATION in text_of(sheet)) == (by == "total")


def test_first_screens_invite_until_the_total_is_in_and_again_after_undo(scorer, league, tonight):
    def invitations():
        home = text_of(scorer.get(league.get_absolute_url()))
        pages = home, shown(scorer, tonight), shown(scorer, tonight, "result")
        return [INVITATION in page for page in pages]

    assert invitations() == [True] * 3
    assert pad(scorer, league, "+412", "−412").url == tonight.get_absolute_url()
    assert invitations() == [False] * 3
    assert years(scorer, tonight) == ["2027: +412", "2027: −412"]
    undo(scorer, last_change(league))
    assert invitations() == [True] * 3
    assert years(scorer, tonight) == ["2027: 0", "2027: 0"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        (("412", ""), ["Ann +412, Bob −412", "Ann +412"]),
        (("", "412"), ["Ann −412, Bob +412", "Bob +412"]),
        (("-412", "0"), ["Ann −412, Bob +412", "Ann −412, Bob 0"]),
        (("2412", "2000"), ["Ann +412, Bob −412", "Ann −412, Bob +412", "Ann +2412, Bob +2000"]),
        (("-2000", "-2412"), ["Ann +412, Bob −412", "Ann −2000, Bob −2412"]),
        (("412", "-400"), ["Ann +412, Bob −400"]),
    ],
)
def test_totals_that_do_not_add_up_to_0_bring_their_readings(
    scorer, league, tonight, typed, offered
):
    readings = pad(scorer, league, *typed).context["form"].readings
    assert [reading.figures for reading in readings] == offered
    assert pad(scorer, league, "5", "", reading=readings[0].word).status_code == 200
    assert league.series.count() == 1
    pad(scorer, league, *typed, reading=readings[0].word)
    figures = re.findall(r"[+−]\d+", offered[0])
    assert years(scorer, tonight) == [f"2027: {figure}" for figure in figures]


@pytest.mark.parametrize(("typed", "message"), [("", "Type the total"), ("4l2", "is not a score")])
def test_bad_total_is_explained(scorer, league, tonight, typed, message):
    assert message in text_of(pad(scorer, league, typed, ""))


def test_last_years_total_lets_this_year_start_from_0(scorer, league, tonight):
    pad(scorer, league, "412", "-412", year=2026)
    save(scorer, tonight, "20", "out")
    assert years(scorer, tonight) == ["2027: −20", "2027: +20"]
    assert "Bob leads 2027 with +20 points" in text_of(scorer.get(league.get_absolute_url()))
    assert column(league, "points") == {"Ann": 392, "Bob": -392}


def test_pad_comes_before_the_games_that_were_entered_first(scorer, league):
    set_ranking(league, Ranking("total"))
    first = make_series(league, COUPLE, [("9", "out")], day=date(2027, 1, 1), finished=True)
    pad(scorer, league, "412", "-412")
    result = shown(scorer, first, "result")
    assert "Ann −9 0 won 2027: +403" in result
    assert "Ann kept the lead" in result


def test_pad_may_have_more_names_than_a_table_has_seats(scorer, league, tonight):
    make_series(league, ["Cy", "Dee", "Eve", "Flo", "Gus"], day=TODAY)
    pad(scorer, league, "21", "-1", "-2", "-3", "-4", "-5", "-6")
    assert list(column(league, "points").values()) == [21, -1, -2, -3, -4, -5, -6]


def test_pad_can_be_corrected_to_one_name(scorer, league, tonight):
    pad(scorer, league, "412", "-412")
    carried = league.series.get(carried_forward=True)
    same = {"played_on": TODAY, "carried_forward": "on", "version": carried.version}
    url = series_url("correct_totals", carried)
    post(scorer, url, **same, name1="Ann", total1="412", confirmed="412")
    assert years(scorer, tonight) == ["2027: +412", "2027: 0"]


def test_second_phone_is_asked_before_it_adds_the_pad_again(scorer, owner, league, tonight):
    pad(owner, league, "412", "-412", key="a" * 32)
    assert pad(owner, league, "412", "-412", key="a" * 32).status_code == 302
    assert "2027 has totals from a pad already" in text_of(pad(scorer, league, "410", "-410"))
    assert years(scorer, tonight)[0] == "2027: +412"
    pad(scorer, league, "410", "-410", again=2027)
    assert years(scorer, tonight)[0] == "2027: +822"


def test_second_phone_hears_of_each_change_to_the_year(scorer, viewer, league, tonight):
    earlier = make_series(league, COUPLE, [("out", "30")], day=date(2027, 1, 1), finished=True)

    def news_after(change):
        tonight.refresh_from_db()
        stamp = tonight.sheet_stamp
        change()
        return text_of(viewer.get(series_url("news", tonight), {"stamp": stamp}, headers=SCRIPT))

    assert "2027: +442" in news_after(lambda: pad(scorer, league, "412", "-412"))
    assert "2027: +447" in news_after(lambda: save(scorer, tonight, "out", "5"))
    assert "2027: +420" in news_after(lambda: fix(scorer, earlier.rounds.get(), "out", "3"))
    assert "2027: +447" in news_after(lambda: undo(scorer, last_change(league)))
    without = news_after(lambda: set_ranking(league, Ranking("average")))
    assert "Ann +5" in without
    assert "2027:" not in without


def test_next_game_hears_of_a_round_that_waited_for_the_last(scorer, viewer, league, tonight):
    add_round(tonight, "out", "5")
    post(scorer, series_url("play_again", tonight))
    sequel = league.series.get(follows=tonight)
    late = [{"key": "late", **racks("out", "30")}]
    deliver(scorer, tonight, late, **answer(deliver(scorer, tonight, late), line0="both"))
    news = viewer.get(series_url("news", sequel), {"stamp": sequel.sheet_stamp}, headers=SCRIPT)
    assert "2027: +35" in text_of(news)


def test_finished_sheet_follows_the_hiding_of_a_player(scorer, league, tonight):
    game = make_series(league, COUPLE, [("out", "5")], day=TODAY, finished=True)
    assert years(scorer, game) == ["2027: +5", "2027: −5"]
    set_hidden(Author.on_server(league), player=league.players.get(name="Bob"), hidden=True)
    assert years(scorer, game) == ["2027: +5"]


def test_round_of_another_open_game_counts(scorer, league, tonight):
    other = make_series(league, ["Cy", "Ann"], day=TODAY)
    assert years(scorer, tonight) == ["2027: 0", "2027: 0"]
    add_round(other, "out", "8")
    assert years(scorer, tonight) == ["2027: −8", "2027: 0"]


def test_third_player_starts_from_0_and_partners_need_the_same_total(scorer, league, tonight):
    pad(scorer, league, "412", "-412")
    three = make_series(league, [*COUPLE, "Cy"], [("4", "6", "out")], day=TODAY)
    assert years(scorer, three) == ["2027: +408", "2027: −418", "2027: +10"]
    teams = make_series(league, ["Ann + Cy", "Bob"], day=TODAY)
    assert years(scorer, teams) == ["2027: −418"]


def test_game_under_other_rules_adds_what_the_standings_add(scorer, league, tonight):
    other = make_series(league, COUPLE, [("out", "9")], profile="Winner scores zero", day=TODAY)
    assert years(scorer, other) == ["2027: +9", "2027: −9"]
    assert b'<data value=""' in scorer.get(other.get_absolute_url()).content


def test_phone_adds_nothing_to_a_blocked_round_that_the_standings_score_otherwise(
    scorer, league, tonight
):
    league.profiles.filter(name="Short runs").update(rules=Rules(blocked="full_racks"))
    other = make_series(league, COUPLE, [("4", "9")], profile="Short runs", day=TODAY)
    assert "Ann +9" in shown(scorer, other)
    assert years(scorer, other) == ["2027: +5", "2027: −5"]
    assert b'<data value=""' in scorer.get(other.get_absolute_url()).content


def test_adjustments_count_and_games_for_fun_do_not(scorer, league, tonight):
    add_round(tonight, "out", "20")
    author = Author.on_server(league)
    adjust(author, series=tonight, names=["Ann"], points=-5, reason="Peeked")
    assert years(scorer, tonight) == ["2027: +15", "2027: −20"]
    fun = make_series(league, [*COUPLE, "Kit"], [("70", "60", "out")], day=TODAY)
    assert years(scorer, tonight) == ["2027: −55", "2027: −80"]
    set_series_counts(author, series=fun, counts=False)
    assert years(scorer, tonight) == ["2027: +15", "2027: −20"]
    assert years(scorer, fun) == ["2027: +15", "2027: −20", "2027: 0"]


@pytest.mark.parametrize(
    ("ranking", "total"), [(None, "Season: +35"), (Ranking("wins"), "2027: +5")]
)
def test_season_has_the_total_if_it_goes_by_total(scorer, league, tonight, ranking, total):
    days = {"first_day": date(2026, 10, 1), "last_day": date(2027, 3, 31)}
    Season.objects.create(league=league, name="Winter", ranking=ranking, **days)
    make_series(league, COUPLE, [("out", "30")], day=TODAY - timedelta(days=9), finished=True)
    add_round(tonight, "out", "5")
    assert years(scorer, tonight)[0] == total


def test_season_by_total_has_it_in_a_league_by_average_until_undone(owner, league):
    tonight = make_series(league, COUPLE, [("out", "5")], day=TODAY)
    days = {"first_day": date(2026, 10, 1), "last_day": date(2027, 3, 31)}
    assert years(owner, tonight) == []
    change = add_season(Author.on_server(league), name="Winter", ranking=Ranking("total"), **days)
    assert years(owner, tonight) == ["Season: +5", "Season: −5"]
    undo(owner, change)
    assert years(owner, tonight) == []


def test_total_costs_a_save_one_query_and_other_leagues_none(scorer, league, tonight):
    def queries():
        save(scorer, tonight, "out", "5", headers=SCRIPT)
        with CaptureQueriesContext(connection) as made:
            save(scorer, tonight, "out", "5", headers=SCRIPT)
        return len(made)

    with_total = queries()
    set_ranking(league, Ranking("average"))
    assert with_total == queries() + 1


def test_owner_is_offered_the_ranking_with_the_pad_and_undoes_both_at_once(owner, league):
    make_series(league, COUPLE, [("2", "out")], day=TODAY)
    page = owner.get(reverse("pad", args=[league.pk]))
    assert "Rank the league by “Total points”, which counts them" in text_of(page)
    assert b'value="total" checked' in page.content
    pad(owner, league, "412", "-412", offered="total", rank_by="total")
    home = text_of(owner.get(league.get_absolute_url()))
    assert "Ann leads 2027 with +410 points" in home
    change = last_change(league)
    history = text_of(owner.get(reverse("history", args=[league.pk])))
    assert "carried forward. The league’s ranking is now “Total points”." in history
    assert undo(client_for(league, Role.SCORER), change).status_code == 403
    undo(owner, change)
    assert "Bob leads 2027 with +2.0 a round" in text_of(owner.get(league.get_absolute_url()))


def test_scorer_is_told_who_can_change_the_ranking(scorer, league):
    make_series(league, COUPLE, [("2", "out")], day=TODAY)
    saved = pad(scorer, league, "412", "-412", offered="total", rank_by="total")
    assert "Whoever has the owner link can choose" in text_of(scorer.get(saved.url))
    assert League.objects.get().ranking == Ranking("average")
