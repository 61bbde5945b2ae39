"""The referee on a phone. `tests/js/layout.test.js` has the logic of mending tiles."""

from dataclasses import replace

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from league.photos import table
from league.photos.table import SeenMeld, TableReading, TableTile
from tests.browser.audit import assert_accessible, assert_fits
from tests.drawn_racks import draw_table
from tests.factories import make_series, series_url
from tests.league.photos.files import saved

COLOURS = {"k": "black", "b": "blue", "r": "red", "o": "orange"}
KEYS = {"/": "Next meld", "D": "double joker"}


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def tap_tiles(page, place, tiles):
    press(page.get_by_role("region", name=place), "Tap the tiles")
    keys = page.locator("#keys")
    for tile in tiles.split():
        press(keys, KEYS.get(tile) or f"{COLOURS[tile[0]]} {tile[1:]}")
    press(keys, "Done")


def lying(tiles, left, top):
    """A meld as the reader gives it, of tiles that are a tenth of a square photo wide."""

    def box(first, count):
        start, end = left + first / 10, left + (first + count) / 10
        return (start, top), (end, top), (end, top + 0.14), (start, top + 0.14)

    seen = [TableTile(one, box(at, 1), True, None) for at, one in enumerate(tiles.split())]
    return SeenMeld(tuple(seen), box(0, len(seen)), sure=True)


def take_photo(page, picture):
    with page.expect_file_chooser() as camera:
        press(page, "Take a photo")
    camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": saved(picture)})
    expect(page.locator(".snapshot .sign").first).to_be_visible(timeout=30_000)


@pytest.fixture
def page(transactional_db, league, open_browser):
    page = open_browser(league)
    page.goto(series_url("series_referee", make_series(league)))
    return page


@pytest.fixture
def read_as(page, monkeypatch):
    """Takes a photo, in which the reader finds these melds."""

    def read_as(*melds, complete=True):
        monkeypatch.setattr(table, "read_table", lambda *_: TableReading(melds, complete=complete))
        take_photo(page, Image.new("RGB", (600, 600), "brown"))

    return read_as


@pytest.mark.journey
def test_tapped_wreck_is_checked_put_back_and_played_out(transactional_db, league, open_browser):
    series = make_series(league)
    page = open_browser(league)
    page.goto(series.get_absolute_url())
    page.get_by_role("link", name="Timer").click()
    page.get_by_role("link", name="Referee").click()
    answer = page.locator("#answer")

    tap_tiles(page, "On the table", "r5 r6 r7 k7 / b7")
    expect(answer).to_contain_text("2 melds are not legal")
    press(page, "Split before black 7")
    press(page, "Join to the meld that begins with blue 7")
    expect(answer).to_contain_text("1 meld is not legal")

    page.get_by_label("Put it back").click()
    expect(answer).to_contain_text("Other choices would do")
    press(answer, "red 5")
    expect(answer.get_by_role("img").first).to_have_accessible_name("red 5, red 6")
    expect(answer).to_contain_text("draws 3 tiles")

    press(page.get_by_role("region", name="On the table"), "Tap the tiles")
    page.get_by_label("Add to this meld").last.click()
    for key in ("orange 7", "Done"):
        press(page.locator("#keys"), key)
    page.get_by_label("Could I have gone out?").click()
    tap_tiles(page, "On the rack", "r8 r7")
    expect(answer).to_contain_text("Is the round still going?")
    press(answer, "Show the best move")
    expect(answer).to_contain_text("Yes: every tile can be played")


def test_photo_is_outlined_and_a_tile_is_mended_without_a_network(page):
    answer, signs = page.locator("#answer"), page.locator(".snapshot .sign")
    take_photo(page, draw_table("r4 r5 r6 / k7 b7 o7 / b1 b2 r4"))
    expect(signs).to_have_text(["✓", "✓", "✗"])

    page.context.set_offline(True)
    page.locator(".place").get_by_role("button", name="red 4", exact=True).last.click()
    assert_accessible(page)
    press(page.locator("#keys"), "blue 3")
    expect(answer).to_contain_text("This phone has no network.")
    expect(signs).to_have_count(0)
    page.context.set_offline(False)
    expect(answer).to_contain_text("Every meld is legal")
    page.reload()
    expect(page.locator(".laid button.tile")).to_have_text(list("456777123"))


def test_tile_that_was_pointed_out_outlasts_a_server_that_does_not_answer(page):
    page.goto(f"{page.url}?question=back&table=r5+r6/r7/k7+b7")
    answer = page.locator("#answer")
    page.route("**/referee/?*", lambda route: route.abort())
    press(answer, "black 7")
    expect(answer).to_contain_text("No answer from Rackbook’s computer.")
    page.unroute_all()
    press(page, "Try again")
    expect(answer.locator(":checked")).to_have_attribute("value", "k7")
    expect(answer.get_by_role("img").first).to_have_accessible_name("black 7, blue 7")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)


def test_user_may_change_their_mind_about_what_is_in_the_address(page):
    page.goto(f"{page.url}?question=back&table=r4+r5+r6+r7&rack=r8&own=r7&unopened=on&show=on")
    answer = page.locator("#answer")
    answer.locator("[value=r7]").uncheck()
    expect(answer).to_contain_text("Every meld is legal")
    page.get_by_label("Could I have gone out?").click()
    expect(answer).to_contain_text("this rack cannot open")
    page.get_by_label("The player has not opened").uncheck()
    expect(answer).to_contain_text("Yes: every tile can be played")
    press(page.get_by_role("region", name="On the rack"), "Clear")
    tap_tiles(page, "On the rack", "r3")
    expect(answer).to_contain_text("Is the round still going?")


def test_each_doubt_is_shown_in_yellow_and_goes_with_one_tap(page, read_as):
    run = lying("r4 o5 r6", 0.3, 0.1)
    doubtful = replace(run.tiles[1], sure=False, second="r5")
    read_as(
        replace(run, tiles=(run.tiles[0], doubtful, run.tiles[2])),
        replace(lying("k7 b7 o7", 0.3, 0.4), sure=False),
        replace(lying("b1 b2 b3 b4 b5 b6", 0.2, 0.7), sure=False),
        complete=False,
    )
    doubt, yellow = page.locator(".doubt:visible"), page.locator("polygon.asked")
    expect(yellow).to_have_count(3)
    expect(yellow.first).to_have_css("stroke", "rgb(255, 214, 102)")
    press(doubt, "red 5")
    expect(page.locator("#answer")).to_contain_text("Every meld is legal")

    expect(doubt).to_contain_text("Not sure where this meld ends.")
    expect(yellow).to_have_count(2)
    assert_accessible(page)
    assert_fits(page)
    press(doubt, "It lies like this")
    expect(yellow).to_have_count(1)
    press(doubt, "Split before blue 4")
    expect(page.locator(".snapshot .sign")).to_have_text(["✓"] * 4)
    expect(yellow).to_have_count(0)

    expect(doubt).to_contain_text("Is every tile in the photo inside an outline?")
    press(doubt, "Yes, every tile")
    expect(doubt).to_have_count(0)


def test_grouping_is_mended_by_one_tap_and_the_tiles_stay_under_the_finger(page, read_as):
    read_as(lying("r6 r9", 0.5, 0.2), lying("k1 k2 k4", 0.3, 0.5), lying("r4 r5", 0.25, 0.2))
    answer, laid = page.locator("#answer"), page.locator(".for-table .place .laid")
    press(answer, "Tap here if they really lie like this: black 1, black 2, black 3")
    expect(answer).to_contain_text("2 melds are not legal")
    # Safari does not hold the page still by itself.
    page.evaluate("document.body.style.overflowAnchor = 'none'; scrollTo(0, 9999)")
    before = laid.bounding_box()["y"]
    laid.get_by_label("Split before red 9").tap(position={"x": 34, "y": 15})
    expect(answer).to_contain_text("3 melds are not legal")
    assert laid.bounding_box()["y"] == pytest.approx(before, abs=2)
    press(laid, "Join to the meld that begins with red 6")
    expect(page.locator("[name=table]")).to_have_value("r9 / k1 k2 k3 / r4 r5 r6")


def test_meld_at_the_photos_edge_is_too_short_only_once_the_user_says_so(page, read_as):
    read_as(lying("k1 k2 k3", 0, 0.2), lying("r4 r5", 0.78, 0.5), lying("b7 o7", 0.3, 0.7))
    answer = page.locator("#answer")
    expect(page.locator(".snapshot .sign")).to_have_text(["✓", "?", "✗"])
    expect(answer).to_contain_text("1 meld may go on outside the photo")
    assert_accessible(page)
    page.reload()
    press(page, "Split before black 2")
    expect(page.locator(".laid .sign")).to_have_text(["✗", "✗", "?", "✗"])
    press(answer, "No tile is outside the photo")
    expect(answer).to_contain_text("4 melds are not legal")


def test_twists_jokers_are_tapped_in_and_judged_but_not_rearranged(page):
    page.goto(reverse("ready_referee"))
    page.get_by_role("combobox", name="Rules").select_option("twist")
    tap_tiles(page, "On the table", "b2 D b5")
    answer = page.locator("#answer")
    expect(answer).to_contain_text("Every meld is legal")
    page.get_by_label("Put it back").click()
    expect(answer).to_contain_text("cannot work this out with a double")
