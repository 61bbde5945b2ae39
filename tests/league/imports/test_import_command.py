import io
import re

import pytest
from django.core.management import CommandError, call_command

from league.models import League, Receipt, Round
from tests.factories import make_series
from tests.score_files import POINTS, RACKS, bg_stats, bring, column, run

pytestmark = pytest.mark.django_db

COUPLE = "Oma,Opa\n37,0\n0,9\n22,0"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def on_terminal(league, tmp_path, monkeypatch):
    """Imports a file with these replies typed, and returns what the command wrote."""

    def on_terminal(content, replies, *options):
        (file := tmp_path / "scores.csv").write_text(content)
        monkeypatch.setattr("sys.stdin", Terminal("".join(f"{one}\n" for one in replies)))
        call_command("import", file, "--league", league.pk, *options, stdout=(out := Terminal()))
        return out.getvalue()

    return on_terminal


def test_new_name_makes_a_league_and_prints_its_links():
    said = bring(RACKS, "Gran's")
    assert column("Gran's", "points") == POINTS
    assert "Imported 4 rounds in 1 game." in said
    assert said.count("/join/") == 3


def test_dry_run_shows_the_standings_and_makes_nothing():
    said = " ".join(bring(RACKS, "Gran's", "--dry-run").split())
    assert "24 December 2025, Row 2: Date 2025-12-24, Ann out, Bob 5, Cy 16, Dee 3" in said
    assert "Places go by average" in said
    assert re.search(r" 1 4 2 [^A-Z]* 45 [^A-Z]* Cy 2 4 1 [^A-Z]* 33 [^A-Z]* Dee", said)
    assert not League.objects.exists()


def test_dry_run_standings_include_what_the_league_has(league):
    bring(RACKS, league)
    said = " ".join(bring(RACKS + ",1,2,out,3\n", league, "--dry-run").split())
    assert re.search(r" 1 5 3 [^A-Z]* 51 [^A-Z]* Cy", said)
    assert column(league, "points") == POINTS
    assert Round.objects.count() == 4


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Date,Ann,Bob\n3/4/2025,out,5", "--dates dmy"),
        ("Ann,Bob,Cy\n0,5,16\n6,16,16", "--as racks"),
        (RACKS + ",0,0,1,2", "--skip-bad-rows"),
        (f"Ann,{'B' * 61}\nout,5", "--player"),
        ("Ann,ann\nout,5", "twice"),
        ("Ann,Bob\n" + "out,5\n" * 5001, "at most 5,000 rounds"),
    ],
    ids=range(6),
)
def test_refusal_says_what_to_do_and_leaves_no_league(content, advice):
    with pytest.raises(CommandError, match=advice):
        bring(content, "Gran's")
    assert not League.objects.exists()


def test_bad_rows_are_left_out_when_asked(league):
    assert "Left out. Row 6, column Bob" in bring(RACKS + ",0,0,1,2", league, "--skip-bad-rows")
    assert column(league, "points") == POINTS


def test_failure_half_way_saves_nothing(league, monkeypatch):
    monkeypatch.setattr(Receipt, "save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring(RACKS, league)
    assert (league.series.count(), league.players.count(), league.changes.count()) == (0, 0, 0)


def test_profile_values_the_jokers(league):
    bring("Ann,Bob\nout,J+1\nunopened,out", league, "--profile", "tournament")
    assert column(league, "points") == {"Ann": -49, "Bob": 49}
    with pytest.raises(CommandError, match="There are: Traditional"):
        bring(RACKS, league, "--profile", "Nobody's")


def test_names_find_the_leagues_players(league):
    make_series(league, ("ANN", "Robert"), [("out", "1")])
    bring(RACKS, league, "--player", "Bob=Robert")
    assert column(league, "rounds") == {"ANN": 5, "Robert": 5, "Cy": 4, "Dee": 4}


def test_two_spellings_share_a_seat(league):
    bring("Ann,Annie,Bob\nout,,5\n,out,4\n6,,out", league, "--player", "Annie=Ann")
    assert league.series.get().seatings.count() == 2
    assert column(league, "series_wins") == {"Ann": 1, "Bob": 0}


def test_winners_who_share_a_blocked_round_keep_their_points(league):
    bring("Ann,Bob,Cy\n6,6,-12\n-3,-4,7", league, "--as", "scores", "--row", "2=round")
    assert column(league, "points") == {"Ann": 3, "Bob": 2, "Cy": -5}


def test_final_totals_count_as_a_series_and_not_as_rounds(league):
    bring(bg_stats({"scores": [(1, "30", False), (2, "6", True)]}), league)
    assert column(league, "series_wins") == {"Ann": 0, "Bob": 1}
    assert column(league, "rounds") == {"Ann": 0, "Bob": 0}


def test_missing_file_gets_one_sentence(tmp_path):
    with pytest.raises(CommandError, match="cannot be read"):
        run("import", tmp_path / "gone.csv", "--league", "Gran's")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Paweł", "cp1250"), ("Оля", "cp1251"), ("花子", "shift_jis")]
)
def test_names_are_shown_and_their_encoding_is_remembered(league, monkeypatch, name, encoding):
    monkeypatch.setenv("LC_CTYPE", "en_GB.UTF-8")
    content = f"Ann,{name}\nout,5".encode(encoding)
    said = bring(content, league, "--dry-run")
    assert f"{name.encode(encoding).decode('cp1252')}: new player" in said
    assert "cp1252 (--encoding" in said
    bring(content, league, "--encoding", encoding)
    bring(content + b"\n7,out", league)
    assert column(league, "points") == {"Ann": -2, name: 2}


def test_dry_run_says_what_each_part_was_taken_for():
    content = "Ours\nDate,Ann,Bob,Wine\n2025-01-01,5,-5,2\n,-3,3,1\n,9,-9,3\nTotal,11,-11,6"
    said = " ".join(bring(content, "Gran's", "--dry-run", "--player", "Wine=").split())
    assert "Column “Ann”: player (5, -3, 9, 11)" in said
    assert "Column “Wine”: left out (2, 1, 3, 6)" in said
    assert "totals (Total, 11, -11, 6)" in said


def test_question_about_a_row_names_its_option(league):
    content = RACKS + "Total,48,54,18,99"
    with pytest.raises(CommandError, match="--row 6=totals"):
        bring(content, league)
    with pytest.raises(CommandError, match="no row “60”"):
        bring(content, league, "--row", "60=totals")
    bring(content, league, "--row", "all=totals")
    assert column(league, "points") == POINTS


def test_rows_of_evenings_and_of_years_are_totals(league):
    bring('Year,Ann,Bob,Cy\n2003,"1,200",-700,-500\n2004,-40,10,30', league, "--yes")
    bring("Date,Ann,Bob,Cy\n2005-01-01,12,33,-45\n2005-01-08,-9,9,", league, "--as", "totals")
    assert column(league, "points") == {"Ann": 1163, "Bob": -648, "Cy": -515}
    assert column(league, "series") == {"Ann": 2, "Bob": 2, "Cy": 1}
    assert column(league, "series_wins") == {"Ann": 0, "Bob": 2, "Cy": 0}


def test_totals_without_a_minus_need_their_rules():
    content = "Date,Ann,Bob\n2005-01-01,120,33\n2005-01-08,45,90"
    with pytest.raises(CommandError, match="--profile"):
        bring(content, "Gran's", "--as", "totals")
    bring(content, "Gran's", "--as", "totals", "--profile", "Winner scores zero")
    assert column("Gran's", "points") == {"Ann": 165, "Bob": 123}


def test_anonymous_player_is_not_in_the_table(league):
    content = bg_stats({"scores": [(4, "", True), (1, "", False)]})
    bring(content.replace('"Anonymous player"', '"Anonym", "isAnonymous": true'), league)
    assert column(league, "series_wins") == {"Ann": 0}


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_open_question_prints_the_reading_and_saves_nothing(league, tmp_path, options):
    (file := tmp_path / "scores.csv").write_text(COUPLE)
    with pytest.raises(CommandError) as refusal:
        call_command("import", file, "--league", league.pk, *options, stdout=(out := io.StringIO()))
    assert refusal.value.returncode == 1
    for words in ("Oma has 37 and Opa 0: who won?", "--as gains: Oma won", "--as racks", "--yes"):
        assert words in str(refusal.value)
    assert "Oma: new player" in out.getvalue()
    assert not league.series.exists()


@pytest.mark.parametrize(("options", "oma"), [(["--yes"], -50), (["--yes", "--as", "gains"], 50)])
def test_yes_accepts_the_proposal_together_with_other_options(league, options, oma):
    bring(COUPLE, league, *options)
    assert column(league, "points") == {"Oma": oma, "Opa": -oma}


def test_yes_leaves_out_no_bad_row(league):
    with pytest.raises(CommandError, match="--skip-bad-rows"):
        bring(RACKS + ",out,out,1,2", league, "--yes")


@pytest.mark.parametrize(
    ("kind", "content", "figure", "expected"),
    [
        ("win-counts", "Date,Ann,Bob\n2025-01-04,2,1\n2025-01-11,1,3", "wins", [3, 4]),
        ("running-gains", "Ann,Bob\n23,0\n32,0\n32,14", "points", [18, -18]),
        ("reversed", "Ann,Bob\n-20,20\n6,-6", "points", [14, -14]),
    ],
)
def test_as_names_the_kind_of_number(league, kind, content, figure, expected):
    bring(content, league, "--as", kind)
    assert column(league, figure) == dict(zip(("Ann", "Bob"), expected, strict=True))


def test_rounds_gone_from_the_sheet_are_removed_only_by_their_option(league):
    bring(RACKS, league)
    shorter = RACKS.replace(",6,11,out,5\n", "")
    with pytest.raises(CommandError, match="--missing remove"):
        bring(shorter, league)
    assert "No longer in the file" in bring(shorter, league, "--yes")
    assert "Removed: 1." in bring(shorter, league, "--missing", "remove", "--dry-run")
    assert Round.objects.count() == 4
    bring(shorter, league, "--missing", "remove")
    assert Round.objects.count() == 3


@pytest.mark.parametrize(
    ("option", "value", "refusal"),
    [
        ("--player", "Bbo=Robert", "no name or column “bbo”"),
        ("--player", "Bob", "takes WRITTEN=NAME"),
        ("--column", "Wine=out", "no column “wine”"),
        ("--column", "Bob=plaeyr", "A column can be: player"),
        ("--row", "60=out", "no row “60”"),
        ("--tab", "May=turned", "no tab “may”"),
        ("--year", "25", "takes a year"),
        ("--encoding", "cp125", "takes a name"),
        ("--as", "rakcs", "invalid choice"),
        ("--missing", "delete", "invalid choice"),
    ],
)
def test_mistyped_option_is_refused_even_with_yes(league, option, value, refusal):
    with pytest.raises(CommandError, match=refusal):
        bring(RACKS, league, "--yes", option, value)
    assert not league.series.exists()


@pytest.mark.parametrize(
    "options",
    [
        ("--tab", "upright"),
        ("--tab", "rounds"),
        ("--row", "3=round"),
        ("--row", "1=header"),
        ("--column", "date=date"),
        ("--dates", "dmy", "--year", "2019", "--encoding", "utf-8", "--changed", "keep"),
    ],
)
def test_option_that_only_confirms_the_reading_is_accepted(league, options):
    bring(RACKS, league, *options)
    assert column(league, "points") == POINTS


def test_terminal_asks_each_question_and_then_shows_the_totals(league, on_terminal):
    content = "Date,Oma,Opa\n24 Dec,37,0\n,0,9\n,0,7x\n,22,0\n,0,22"
    said = on_terminal(content, ["7", "", "25", "2019", "y", "yes"])
    for words in ("Oma 37, Opa 0", "Type a number from 1 to", "Type a year", "Opa: 28 points"):
        assert words in said
    assert "That is --as racks." in said
    assert column(league, "points") == {"Oma": -28, "Opa": 28}
    assert str(league.series.get()) == "24 December 2019"


@pytest.mark.parametrize("replies", [[], ["1"], ["1", ""], ["1", "no"]])
def test_terminal_saves_nothing_without_a_yes(league, on_terminal, replies):
    with pytest.raises(CommandError, match="Nothing was saved"):
        on_terminal(COUPLE, replies)
    assert not league.series.exists()


def test_terminal_asks_nothing_about_an_ordinary_sheet(league, on_terminal):
    on_terminal(RACKS, [])
    assert column(league, "points") == POINTS
