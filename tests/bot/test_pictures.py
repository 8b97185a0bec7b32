import unicodedata
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.pictures import deck
from bot.pictures.chart import BACKGROUND, spread
from bot.pictures.rating import draw_rating
from bot.pictures.score import SEAT_COLOURS, SEAT_MARKS, draw_score
from engine.cards import JOKER, PACK

SUIT_CORNER = (50, 64, 114, 121)
WHITE = (255, 255, 255)
DAY = 86_400
NEW_YEAR = 1_767_225_600  # 2026-01-01 00:00 UTC


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def luminance(colour):
    shares = [channel / 255 for channel in colour[:3]]
    red, green, blue = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def commonest_colours(image):
    counted = sorted(image.convert("RGBA").getcolors(image.width * image.height), reverse=True)
    return [colour[:3] for _, colour in counted if colour[3:] != (0,)]


def dark_parts(image):
    return image.convert("L").point(lambda grey: 255 * (grey < 160))


@pytest.fixture(scope="module")
def pngs():
    return {key: deck.draw(key) for key in deck.KEYS}


@pytest.fixture
def written(monkeypatch):
    """The text that a chart writes, each piece with the box that it covers."""
    labels = []
    write = ImageDraw.ImageDraw.text

    def record(pen, position, text, colour, font, **options):
        labels.append((text, pen.textbbox(position, text, font, **options)))
        write(pen, position, text, colour, font, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", record)
    return labels


def assert_legible(png, labels):
    image = opened(png)
    assert not image.has_transparency_data
    assert len(png) < 150_000
    assert labels
    for text, (left, top, right, bottom) in labels:
        assert set(text) <= set("0123456789-")
        assert 0 <= left < right <= image.width, text
        assert 0 <= top < bottom <= image.height, text
    for (text, a), (other, b) in combinations(labels, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (text, other)


def test_the_58_pictures_differ_even_in_grey_at_emoji_size(pngs):
    assert len({opened(png).convert("L").resize((20, 20)).tobytes() for png in pngs.values()}) == 58


def test_emoji_are_small_squares_with_clear_corners(pngs):
    for key, png in pngs.items():
        assert opened(png).size == (128, 128), key
        assert opened(png).getpixel((0, 0))[3] == 0, key
        assert len(png) < 10_000, key


def test_every_suit_stands_out_from_its_card_or_token(pngs):
    for key in set(deck.KEYS) - {deck.BACK, JOKER.code}:
        area = (30, 30, 98, 98) if key in "CDHS" else SUIT_CORNER
        assert contrast(*commonest_colours(opened(pngs[key]).crop(area))[:2]) >= 4.5, key


def test_every_picture_has_an_edge_on_a_white_page(pngs):
    for key, png in pngs.items():
        edge = opened(png).getpixel((64, 1))
        assert edge[3] == 255, key
        assert contrast(edge, WHITE) >= 3, key


@pytest.mark.parametrize("button", ["#4e5058", "#5865f2", "#248046", "#313338"])
def test_every_picture_has_a_light_rim_on_buttons_and_dark_pages(pngs, button):
    for key, png in pngs.items():
        assert contrast(opened(png).getpixel((64, 6)), ImageColor.getrgb(button)) >= 3, key


def test_the_suits_have_their_symbols_colours_and_differ_in_shape_at_emoji_size(pngs):
    corners = [opened(pngs["5" + letter]).crop(SUIT_CORNER) for letter in "CDHS"]
    inks = [min(commonest_colours(corner)[:2]) for corner in corners]
    assert [red > 3 * max(green, blue) for red, green, blue in inks] == [False, True, True, False]
    for one, other in combinations([dark_parts(corner).resize((10, 9)) for corner in corners], 2):
        assert sum(ImageChops.difference(one, other).histogram()[100:]) >= 8


def test_a_rank_never_touches_its_suit(pngs):
    for card in PACK:
        ink = dark_parts(opened(pngs[card.code]))
        ImageDraw.floodfill(ink, (82, 95), 100)
        _, top, _, _ = ink.point(lambda grey: grey == 100).getbbox()
        assert top >= SUIT_CORNER[1], card


def test_only_the_joker_is_not_white_since_any_rank_can_be_wild(pngs):
    coloured = {card for card in (*PACK, JOKER) if commonest_colours(opened(pngs[card.code]))[0] != WHITE}
    assert coloured == {JOKER}


def test_the_jokers_cap_stands_out_from_its_card(pngs):
    paper, *inks = commonest_colours(opened(pngs[JOKER.code]).crop((14, 10, 114, 118)))[:4]
    assert all(contrast(paper, ink) >= 4.5 for ink in inks)


def test_the_back_is_dark_and_only_called_suits_are_round(pngs):
    assert contrast(commonest_colours(opened(pngs["back"]))[0], WHITE) >= 4.5
    assert {key for key, png in pngs.items() if opened(png).getpixel((16, 12))[3] == 0} == set("CDHS")


def test_a_picture_is_the_same_every_time(pngs):
    assert deck.draw("8H") == pngs["8H"]


@pytest.mark.parametrize("key", ["", "1H", "8h", "CD"])
def test_an_unknown_key_is_refused(key):
    with pytest.raises(ValueError, match="not a card"):
        deck.draw(key)


@pytest.mark.parametrize(
    ("gains", "target"),
    [
        pytest.param([[0, 34]], None, id="one deal"),
        pytest.param([[0] * 8], None, id="nobody scored"),
        pytest.param([[0] * 8], 400, id="eight level at the bottom"),
        pytest.param([[50] * 8] * 3, 150, id="eight level on the target"),
        pytest.param([[60, 0], [0, 9], [55, 0]], 101, id="target beside a gridline"),
        pytest.param([[300, 0]], 1, id="target far exceeded"),
        pytest.param([[-20, 5]], 100, id="points lost"),
        pytest.param([[7, 3]] * 24, 200, id="most crowded deal numbers"),
        pytest.param(
            [[400 * (deal % 8 == seat) for seat in range(8)] for deal in range(250)], 10_000, id="long"
        ),
    ],
)
def test_the_score_shows_each_seats_place_with_its_total_and_no_labels_collide(gains, target, written):
    places = range(len(gains[0]), 0, -1)
    assert_legible(draw_score(gains, target, places), written)
    texts = [text for text, _ in written]
    for place, won in zip(places, zip(*gains, strict=True), strict=True):
        assert (str(place), str(sum(won))) in pairwise(texts)
    assert target is None or str(target) in texts


def test_the_leader_is_listed_on_top(written):
    draw_score([[33, 0, 0], [0, 0, 34]], 100)
    tops = {text: box[1] for text, box in written}
    assert tops["34"] < tops["33"]


def test_level_seats_do_not_hide_each_others_lines():
    column = opened(draw_score([[0] * 8], 100)).crop((200, 0, 201, 440))
    assert {ImageColor.getrgb(colour) for colour in SEAT_COLOURS} <= set(commonest_colours(column))


def test_each_seat_has_a_circle_for_the_legend_and_a_colour_that_shows():
    assert len(set(SEAT_MARKS)) == len(set(SEAT_COLOURS)) == 8
    assert all(unicodedata.name(mark).endswith("CIRCLE") for mark in SEAT_MARKS)
    for colour in SEAT_COLOURS:
        assert contrast(ImageColor.getrgb(colour), ImageColor.getrgb(BACKGROUND)) >= 4.5, colour


@pytest.mark.parametrize("gains", [[], [[]], [[0] * 9], [[1, 2], [3]]])
def test_a_score_that_cannot_be_drawn_is_refused(gains):
    with pytest.raises(ValueError, match=r"at least one deal|shorter"):
        draw_score(gains, 100)


def test_spreading_moves_only_what_collides():
    assert spread([10, 50, 50, 90], gap=10, low=0, high=100) == [10, 45, 55, 90]
    assert spread([0, 0, 100, 100], gap=10, low=0, high=100) == [0, 10, 90, 100]


@pytest.mark.parametrize(
    ("days_and_ratings", "dates"),
    [
        ([(0, 1000)], ["2026-01-01"]),
        ([(0, 1000), (0, 1012.6)], ["2026-01-01"]),
        ([(0.1, 1000), (0.9, 1000)], ["2026-01-01"]),
        ([(0.9, 30), (1.1, -45)], ["2026-01-01", "2026-01-02"]),
        ([(n / 4, 900 + n * 37 % 300) for n in range(500)], ["2026-01-01", "2026-03-04", "2026-05-05"]),
    ],
)
def test_the_rating_chart_shows_the_latest_rating_and_each_date_once(days_and_ratings, dates, written):
    history = [(NEW_YEAR + day * DAY, rating) for day, rating in days_and_ratings]
    assert_legible(draw_rating(history), written)
    texts = [text for text, _ in written]
    assert texts[-1] == str(round(history[-1][1]))
    assert sorted(text for text in texts if text.startswith("2026-")) == dates


def test_an_empty_history_is_refused():
    with pytest.raises(ValueError, match="at least one rating"):
        draw_rating([])
