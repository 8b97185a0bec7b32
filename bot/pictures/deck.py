"""The deck as emoji: 52 faces, a joker, four called suits and a back, each readable at 20 pixels."""

from bot.pictures.canvas import Box, Canvas, png
from bot.pictures.shapes import CAP, RANK_STROKES, SPARKLE, SUIT_OUTLINES, trace
from engine.cards import CARDS, JOKER, RANK_NAMES, SUITS, Card, Suit, parse_card

BACK = "back"
KEYS = (*(card.code for card in CARDS), *(suit.letter for suit in SUITS), BACK)
SIZE = 128

WHITE = "#ffffff"
GOLD = "#ffdc55"
OUTLINE = "#6a6e78"
GOLD_OUTLINE = "#9a6700"
PURPLE = "#46208c"
LILAC = "#9670e0"
RED, BLACK = "#c20a20", "#15161c"
INKS = {Suit.CLUBS: BLACK, Suit.DIAMONDS: RED, Suit.HEARTS: RED, Suit.SPADES: BLACK}

_CALLED_SUITS = {suit.letter: suit for suit in SUITS}


def draw(key: str) -> bytes:
    """Return the picture for one of KEYS, or raise ValueError."""
    canvas = Canvas((SIZE, SIZE), None, oversampling=4)
    if key == BACK:
        _back(canvas)
    elif key == JOKER.code:
        _joker(canvas)
    elif key in _CALLED_SUITS:
        _called_suit(canvas, _CALLED_SUITS[key])
    else:
        _face(canvas, parse_card(key))
    return png(canvas.finished(), compression=6)


def _face(canvas: Canvas, card: Card) -> None:
    ink = INKS[card.suit]
    _blank(canvas, WHITE, OUTLINE)
    # Opposite corners let both marks be larger than they could be in a column.
    for stroke in trace(RANK_STROKES[RANK_NAMES[card.rank]], (25, 17, 55, 58)):
        canvas.stroke(stroke, 12, ink)
    _fill(canvas, SUIT_OUTLINES[card.suit], (54, 64, 110, 120), ink)


def _joker(canvas: Canvas) -> None:
    """Draw a jester's cap, on gold so that it stands out from every other face."""
    _blank(canvas, GOLD, GOLD_OUTLINE)
    for point, colour in zip(trace(CAP, (20, 22, 108, 92)), (RED, BLACK, PURPLE), strict=True):
        canvas.polygon(point, colour)
    for bell in ((23, 60), (105, 60), (64, 21)):
        canvas.disc(bell, 9, PURPLE)
    canvas.panel((30, 90, 98, 108), 7, PURPLE)


def _called_suit(canvas: Canvas, suit: Suit) -> None:
    """Draw a round token, so that it is never taken for a card, rimmed in gold."""
    centre = (SIZE / 2, SIZE / 2)
    canvas.disc(centre, 64, GOLD_OUTLINE)
    canvas.disc(centre, 62, GOLD)
    canvas.disc(centre, 55, INKS[suit])
    # A club or spade is heavy at the bottom, so it looks centred only when raised.
    top = {Suit.CLUBS: 20, Suit.DIAMONDS: 25, Suit.HEARTS: 26, Suit.SPADES: 21}[suit]
    _fill(canvas, SUIT_OUTLINES[suit], (25, top, 103, top + 78), WHITE)


def _back(canvas: Canvas) -> None:
    _blank(canvas, WHITE, OUTLINE)
    canvas.panel((18, 11, 110, 117), 7, PURPLE)
    for row in range(4):
        for column in range(3):
            x, y = 37 + 27 * column, 28 + 24 * row
            _fill(canvas, SPARKLE, (x - 13.5, y - 12, x + 13.5, y + 12), LILAC)


def _blank(canvas: Canvas, paper: str, outline: str) -> None:
    canvas.panel((7, 0, 121, 128), 17, outline)
    canvas.panel((11, 4, 117, 124), 13, paper)


def _fill(canvas: Canvas, path: str, box: Box, colour: str) -> None:
    for outline in trace(path, box):
        canvas.polygon(outline, colour)
