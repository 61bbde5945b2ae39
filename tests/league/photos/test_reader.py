"""The shipped networks, on drawn pictures. docs/developers/figures.md measures real ones."""

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from league.photos.networks import MODEL
from league.photos.poses import Pose
from league.photos.reader import Fault, read_rack
from tests.drawn_racks import WIDTH, draw_rack, draw_tiles, numeral_at

RACK = [13, 6, 9, 1, 2, "J", 12, 11, 10, 8, 7, 5, 4, 3]


def tiles_of(reading):
    return [seen.tile for seen in reading.tiles]


def test_every_tile_is_read_in_its_place_row_by_row():
    reading = read_rack(draw_rack(RACK))
    assert (tiles_of(reading), reading.sure, reading.fault) == (RACK, True, None)
    for index, seen in enumerate(reading.tiles):
        assert (seen.x * 1200, seen.y * 900) == pytest.approx(numeral_at(index), abs=15)
        assert seen.size * 1200 == pytest.approx(WIDTH, rel=0.2)


@pytest.mark.parametrize("degrees", [30, 90, 180, 250])
def test_six_stays_six_however_the_phone_is_held(degrees):
    picture = draw_rack([6, 6, 6, 9, 2]).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert sorted(tiles_of(read_rack(picture))) == [2, 6, 6, 6, 9]


@pytest.mark.parametrize("reach", [130, 500, 1700])
def test_tile_is_read_from_near_and_far(reach):
    x, y = numeral_at(0)
    picture = draw_rack([12]).crop((x - reach, y - reach, x + reach, y + reach))
    assert tiles_of(read_rack(picture.resize((1200, 1200)))) == [12]


def test_numeral_cut_by_the_edge_is_never_sure():
    x, _ = numeral_at(2)
    reading = read_rack(draw_rack([5, 8, 12]).crop((0, 0, x, 900)))
    assert [seen.tile for seen in reading.tiles if seen.sure] == [5, 8]
    assert not reading.sure


def test_three_rows_that_hide_each_others_feet_are_read_from_a_low_angle():
    rows = [[6, 13, 9, 1, 11, 8], [10, 9, 6, 12, 3, 7], [2, 4, 9, 5, 6, "J"]]
    laid = [
        (f"{'kbro'[(row + column) % 4]}{tile}", complex(300 + column * 114, 300 + row * 96), 0)
        for row, tiles in enumerate(rows)
        for column, tile in enumerate(tiles)
    ]
    picture = draw_tiles(laid).resize((1200, 720))
    assert tiles_of(read_rack(picture)) == [tile for tiles in rows for tile in tiles]


def test_lettering_on_the_rack_is_no_tile():
    picture = draw_rack([3, 10])
    pen = ImageDraw.Draw(picture)
    pen.text((330, 470), "GAMES 1950", "white", ImageFont.load_default(80))
    assert tiles_of(read_rack(picture)) == [3, 10]


def test_dim_room_is_still_read():
    assert tiles_of(read_rack(ImageEnhance.Brightness(draw_rack(RACK)).enhance(0.3))) == RACK


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        (ImageEnhance.Brightness(draw_rack(RACK)).enhance(0.07), Fault.DARK),
        (draw_rack(RACK).filter(ImageFilter.GaussianBlur(14)), Fault.BLURRED),
        (draw_rack(RACK).filter(ImageFilter.BoxBlur((35, 0))), Fault.BLURRED),
        (draw_rack([]), Fault.EMPTY),
        (Image.new("RGB", (1, 1), "white"), Fault.EMPTY),
        (Image.new("RGB", (1280, 2), "white"), Fault.EMPTY),
    ],
)
def test_picture_that_cannot_be_counted_says_why(picture, fault):
    reading = read_rack(picture)
    assert (reading.fault, reading.tiles, reading.sure) == (fault, (), False)


def test_correction_leads_to_the_pose_or_to_it_upside_down():
    guess = Pose(10 + 10j, 20)
    for across, expected in [(24 + 7j, 24 + 7j), (-24 + 7j, 24 - 7j)]:
        corrected = guess.corrected(guess.correction_to(Pose(13 + 6j, across)))
        assert corrected == pytest.approx((13 + 6j, expected))


def test_networks_take_under_three_megabytes():
    assert 0 < sum(file.stat().st_size for file in MODEL.glob("*.onnx")) < 3_000_000
