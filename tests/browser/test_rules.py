from dataclasses import replace
from io import BytesIO

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect
from pypdf import PdfReader

from league.access.founding import create_league
from league.rules.profile_file import ProfileFile
from scoring import Rules
from scoring.profiles import READY_BY_KEY, READY_PROFILES
from tests.browser.audit import assert_accessible, assert_fits, enlarge_text
from tests.factories import EVENING, make_series, series_url

WORDIEST = Rules(
    first_player="last_winner",
    opening_minimum=100,
    wrap_to=10,
    unopened_penalty=1000,
    unopened_able_penalty=1000,
    runner_up_bonus=1000,
    jokers=8,
    joker_in_opening=False,
    joker_release="announced_tile",
    max_run=12,
    turn_seconds=3600,
    joker_value=500,
    blocked="full_racks",
    loss_cap=1000,
    win_bonus=1000,
    series_winner="wins_then_points",
    series_rounds=5000,
    series_target=100_000,
    house_rules="W" * 600,
)


@pytest.fixture
def league(transactional_db):
    return create_league(name="The Lindens")


def printed(page, paper):
    return [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.journey
def test_two_families_compromise_print_the_card_and_play(open_browser, league):
    page = open_browser(league)
    page.get_by_role("link", name="Rules", exact=True).tap()
    page.get_by_role("link", name="Compare").tap()
    page.get_by_label("Round the corner").check()
    page.get_by_label("Strict jokers").check()
    expect(page.get_by_role("heading", name="4 differences")).to_be_visible()
    page.get_by_role("link", name="Make a compromise").tap()
    for side in ("30 points", "Not allowed", "Any way you can", "It stops at 13"):
        page.get_by_label(side).check()
    page.get_by_role("button", name="Save the compromise").tap()
    expect(page.get_by_role("status")).to_contain_text("exactly those of Compromise")
    [card] = printed(page, "A4")
    assert "Ourcompromise" in "".join(card.split())

    page.get_by_role("link", name="Play", exact=True).tap()
    page.locator(".seats input").nth(0).fill("Ann")
    page.locator(".seats input").nth(1).fill("Bob")
    page.get_by_text("Rules and date").tap()
    page.get_by_label("Rules").select_option(label="Our compromise")
    page.get_by_role("button", name="Start").tap()
    page.wait_for_url("**/series/*/")
    for number, winner in enumerate(("Bob", "Ann", "Bob"), 1):
        page.locator(".who").get_by_label(winner).tap()
        expect(page.locator(".pad tbody tr")).to_have_count(number)
    page.get_by_role("link", name="Our compromise").tap()
    expect(page.get_by_text("You may not use a joker to open.")).to_be_visible()
    page.get_by_role("link", name="Scores").tap()
    page.get_by_role("button", name="Finish").tap()
    expect(page.get_by_role("heading", name="Bob wins")).to_be_visible()
    assert league.series.get().rules == READY_PROFILES["Compromise"]


def sheets_of(page):
    """On paper as narrow as A4 and as short as Letter, so that one print serves for both."""
    return len(PdfReader(BytesIO(page.pdf(width="210mm", height="11in"))).pages)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_ready_card_prints_on_one_sheet(open_browser, language):
    page = open_browser(locale=language)
    for key in READY_BY_KEY:
        page.goto(reverse("ready_card", args=[key]))
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert sheets_of(page) == 1, key


def test_wordy_cards_print_on_one_sheet(open_browser):
    page = open_browser()
    many_lines = replace(WORDIEST, house_rules="W\n" * 300)
    a_few_lines = Rules(wrap_to=1, house_rules="Gloating is optional\nThe loser makes tea")
    twisted = replace(many_lines, special_jokers=True, redeal_on_pairs=True, start_tiles=26)
    for rules in (a_few_lines, WORDIEST, many_lines, twisted):
        page.goto(reverse("shared_card", args=[ProfileFile("W" * 60, rules).code]))
        assert sheets_of(page) == 1, rules


def test_tapped_tiles_are_judged_as_they_are_laid(open_browser):
    page = open_browser()
    page.goto("/")
    page.get_by_role("link", name="Rules", exact=True).tap()
    page.get_by_role("link", name="Is this legal?").tap()
    for key in ("Red", "red 12", "red 13", "Joker", "Take back", "red 1"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.get_by_label("Tiles", exact=True)).to_have_value("r12 r13 r1")
    expect(page.locator(".verdict")).to_contain_text("A run stops at 13.")
    page.get_by_label("Rules").select_option(label="Round the corner")
    expect(page.locator(".verdict")).to_contain_text("A run worth 26.")
    assert_accessible(page)
    page.get_by_role("button", name="Clear").tap()
    expect(page.locator(".verdict")).to_have_count(0)


def test_special_jokers_have_keys_under_rules_that_have_them(open_browser):
    page = open_browser()
    page.goto(reverse("ready_checker"))
    expect(page.get_by_role("button", name="Double joker")).to_have_count(0)
    page.get_by_label("Rules").select_option(label="Twist")
    for key in ("black 2", "Mirror joker", "Take back", "Double joker", "black 5"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.locator(".verdict")).to_contain_text("A run worth 14.")
    assert_accessible(page)


def test_checker_and_comparison_work_without_scripts(open_browser):
    page = open_browser(java_script_enabled=False)
    page.goto(reverse("ready_checker"))
    page.get_by_label("Tiles", exact=True).fill("r10 b10 J")
    page.get_by_role("button", name="Check").tap()
    expect(page.locator(".verdict")).to_contain_text("A group worth 30.")
    page.goto(reverse("ready_comparison") + "?profile=traditional")
    page.get_by_label("Short runs").check()
    page.get_by_role("button", name="Compare").tap()
    expect(page.get_by_role("heading", name="1 difference")).to_be_visible()


def test_three_profiles_fit_side_by_side_on_a_phone(open_browser):
    page = open_browser()
    three = "?profile=round-the-corner&profile=strict-jokers&profile=compromise"
    page.goto(reverse("ready_comparison") + three)
    table = page.get_by_role("region", name="Differences")
    assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert table.get_by_text("Compromise").evaluate("name => name.offsetHeight") < 25


def test_examples_follow_the_form_and_it_saves(open_browser, league):
    page = open_browser(league)
    page.goto(reverse("copy_profile", args=[league.pk, league.profiles.first().pk]))
    page.get_by_label("How far a run goes").select_option(label="As far as 1")
    expect(page.locator("#example-wrap_to")).to_contain_text("A run worth 26.")
    page.locator("summary", has_text="Your turn").tap()
    page.get_by_label("Tiles drawn when rearranging fails").fill("2")
    page.get_by_label("Name", exact=True).fill("Grandma’s")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Grandma’s was added.")
    assert league.profiles.get(name="Grandma’s").rules == Rules(wrap_to=1, failed_turn_tiles=2)


def test_pages_are_accessible_and_fit_a_small_phone(open_browser, league):
    series = make_series(league, [letter * 60 for letter in "WXYZ"], EVENING)
    one, long = league.profiles.first(), league.profiles.create(name="W" * 60, rules=WORDIEST)
    page = open_browser(league, viewport={"width": 320, "height": 640})
    for address in (
        reverse("profiles", args=[league.pk]),
        reverse("profile", args=[league.pk, long.pk]),
        reverse("edit_profile", args=[league.pk, long.pk]),
        reverse("share_profile", args=[league.pk, one.pk]),
        reverse("bring_profile", args=[league.pk]),
        reverse("compromise", args=[league.pk, one.pk, long.pk]),
        reverse("comparison", args=[league.pk]) + f"?profile={one.pk}&profile={long.pk}",
        reverse("checker", args=[league.pk]) + "?question=joker&tiles=r8+b8+J",
        reverse("ready_checker") + "?profile=twist&question=joker&tiles=b2+D+b5+C+r7",
        reverse("ready_card", args=["twist"]),
        series_url("what_if", series),
        series_url("what_if_under", series, long.pk),
    ):
        assert page.goto(address).ok
        assert_accessible(page)
        enlarge_text(page)
        assert_fits(page)


def test_checker_without_a_network_leaves_no_old_answer_standing(open_browser):
    page = open_browser()
    page.goto("/rules/legal/?tiles=r1+r2+r3")
    expect(page.locator("#answer")).to_contain_text("Yes")
    page.context.set_offline(True)
    page.get_by_role("textbox", name="Tiles").fill("r1 r2 r4")
    expect(page.locator("#answer")).to_have_text("This phone has no network.")


def test_rules_that_are_unticked_leave_the_comparison(open_browser):
    page = open_browser()
    page.goto(reverse("ready_comparison") + "?profile=traditional&profile=twist")
    page.get_by_role("checkbox", name="Twist").uncheck()
    expect(page.locator("#comparison")).to_contain_text("Tick two or more")


def test_back_returns_to_the_comparison_and_the_checker_as_they_were(open_browser):
    page = open_browser()
    page.goto(reverse("ready_comparison"))
    for name in ("Traditional", "Short runs"):
        page.get_by_label(name).check()
    page.get_by_role("link", name="Short runs").tap()
    page.wait_for_url("**/short-runs/")
    page.go_back()
    expect(page.get_by_role("heading", name="1 difference")).to_be_visible()
    page.goto(reverse("ready_checker"))
    page.get_by_label("Tiles", exact=True).fill("r12 r13 r1")
    page.wait_for_url("**tiles=r12*")
    page.goto(reverse("ready_profiles"))
    page.go_back()
    expect(page.get_by_label("Tiles", exact=True)).to_have_value("r12 r13 r1")
    expect(page.get_by_role("heading", name="No: not legal")).to_be_visible()
