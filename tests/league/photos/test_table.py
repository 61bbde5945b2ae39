"""Colours and melds, with the shipped networks on drawn pictures."""

import json

import pytest
from django.test import RequestFactory
from PIL import Image

from league.photos.answers import table_answer
from league.photos.table import read_table
from scoring import Rules
from tests.drawn_racks import HEIGHT, WIDTH, along_a_bend, draw_table, draw_tiles
from tests.league.photos.files import saved

TABLE = "r4 r5 r6 r7 / k9 b9 o9 / o11 J o13"


def melds_in(picture):
    return set(read_table(picture, Rules()).text.split(" / "))


def test_melds_come_from_the_top_with_their_colours_and_a_loose_tile_last():
    table = read_table(draw_table(f"b2 / {TABLE}"), Rules())
    assert (table.text, table.sure) == (f"{TABLE} / b2", True)


def test_illegal_meld_that_is_plain_to_see_is_not_mended():
    illegal = "r4 r5 o6 / k7 k8 k6 k10 / b1 b1 r1 / o2 o3"
    table = read_table(draw_table(illegal), Rules())
    assert (table.text, table.sure) == (illegal, True)


@pytest.mark.parametrize("degrees", [40, 90, 180, 250])
def test_melds_read_the_same_from_any_side_of_the_table(degrees):
    picture = draw_table(TABLE).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert melds_in(picture) == set(TABLE.split(" / "))


def test_meld_may_bend():
    run = "b3 b4 b5 b6 b7 b8 b9"
    assert melds_in(draw_tiles(along_a_bend(run, 200 + 500j, -36, 12))) == {run}


def test_upside_down_tile_stays_in_its_meld():
    laid = [("k3", 300 + 400j, 0), ("k4", 414 + 400j, 180), ("k5", 528 + 400j, 0)]
    assert melds_in(draw_tiles(laid)) == {"k3 k4 k5"}


@pytest.mark.parametrize("shown", [0, 8])
def test_tile_of_which_the_edge_leaves_half_stays_in_its_meld_and_is_doubtful(shown):
    picture = draw_table("k9 b9 o9 / r2 r3 r4 r5").crop((0, 0, 200 + 3 * (WIDTH + 4) + shown, 900))
    table = read_table(picture, Rules())
    assert table.text == "k9 b9 o9 / r2 r3 r4 r5"
    assert [one.tile for one in table.tiles if not one.sure] == ["r5"]


def test_two_tiles_half_a_tile_apart_are_loose_where_the_melds_touch():
    laid = [*along_a_bend("r1 r2 r3 r4", 200 + 200j, 0, 0), ("k5", 300 + 600j, 0)]
    assert melds_in(draw_tiles([*laid, ("b8", 470 + 600j, 0)])) == {"r1 r2 r3 r4", "k5", "b8"}


def test_melds_that_lie_close_together_are_told_apart():
    melds = {"r1 r2 r3": 200 + 300j, "r4 r5 r6": 610 + 300j, "k8 b8 o8": 200 + 456j}
    laid = [tile for meld, start in melds.items() for tile in along_a_bend(meld, start, 0, 0)]
    assert melds_in(draw_tiles(laid)) == set(melds)


@pytest.mark.parametrize(
    ("inks", "light"),
    [
        (["#303030", "#38a8dc", "#e03050", "#e6c21e"], (1, 1, 1)),
        (["#101010", "#1c3080", "#a02020", "#f07828"], (1, 1, 1)),
        (["#1f2328", "#1857b8", "#bb2a22", "#e08a1e"], (1, 0.8, 0.55)),
        (["#1f2328", "#1857b8", "#bb2a22", "#e08a1e"], (0.3, 0.3, 0.35)),
    ],
    ids=["pale inks", "dark inks", "a warm lamp", "dusk"],
)
def test_colours_are_named_in_other_inks_and_other_light(inks, light):
    # No meld is legal in any colours, so the rules cannot help.
    tiles = "k1 b5 r10 o13 / o2 r8 b12 k4"
    red, green, blue = light
    picture = draw_table(tiles, inks).convert("RGB", (red, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0))
    assert read_table(picture, Rules()).text == tiles


@pytest.mark.parametrize(
    ("rules", "doubted"),
    [
        (Rules(), ["r5"] * 3),
        (Rules(copies=3), []),
        (Rules(copies=3, special_jokers=True, jokers=8), ["J"]),
    ],
)
def test_one_copy_too_many_and_a_joker_of_twist_are_doubtful(rules, doubted):
    table = read_table(draw_table("r4 r5 J / r5 k5 b5 / r5 r6 r7"), rules)
    assert [one.tile for one in table.tiles if not one.sure] == doubted


def test_answer_outlines_each_tile_and_meld(db):
    request = RequestFactory().post("/", saved(draw_table("r4 r5 r6 / b2")), "image/jpeg")
    answer = json.loads(table_answer(request, Rules()).content)
    [meld], [loose] = answer["melds"], answer["loose"]
    assert (answer["text"], answer["sure"], loose["tile"]) == ("r4 r5 r6 / b2", True, "b2")
    left, top, foot = 200 - WIDTH / 2, 130 - HEIGHT / 2, 130 + HEIGHT / 2
    corners = [complex(x * 1200, y * 900) for x, y in meld["tiles"][0]["outline"]]
    drawn = [(left, top), (left + WIDTH, top), (left + WIDTH, foot), (left, foot)]
    assert corners == pytest.approx([complex(*corner) for corner in drawn], abs=20)
    across = [x * 1200 for x, _ in meld["outline"]]
    assert (min(across), max(across)) == pytest.approx((left, left + 3 * WIDTH + 8), abs=20)
