"""A position as text for a terminal, and as SVG for a notebook."""

from . import _core
from ._move import MOVES, SQUARES

_FILES = "abcdefghi"
_GROUND = {".": "#e9d7b0", "+": "#b98f55", "#": "#c9bfa8"}
_FACES = {"A": "#35312f", "D": "#fbf7ec", "K": "#f6cb55"}
_LAST_MOVE = "#cdd26a"


def pieces_of(game: _core.Game) -> dict[int, str]:
    return (
        dict.fromkeys(game.attackers(), "A")
        | dict.fromkeys(game.defenders(), "D")
        | dict.fromkeys(game.kings(), "K")
    )


def _ground_of(game: _core.Game) -> dict[int, str]:
    return (
        dict.fromkeys(SQUARES, ".")
        | dict.fromkeys(game.camps(), "#")
        | dict.fromkeys(game.kings_squares(), "+")
    )


def as_text(game: _core.Game) -> str:
    marks = _ground_of(game) | pieces_of(game)
    rows = [
        f"{rank + 1}  " + " ".join(marks[rank * 9 + file] for file in range(9))
        for rank in reversed(range(9))
    ]
    return "\n".join([*rows, "   " + " ".join(_FILES)])


def as_svg(game: _core.Game) -> str:
    """A square is 10 units wide, and the labels have 6 at the left and the bottom."""
    fills = {square: _GROUND[mark] for square, mark in _ground_of(game).items()}
    for action in game.actions()[-1:]:
        fills[MOVES[action].from_square] = fills[MOVES[action].to_square] = _LAST_MOVE
    pieces = pieces_of(game)
    parts = ['<rect width="96" height="96" fill="#f4f1ec"/>']
    for square, fill in fills.items():
        x, y = 6 + square % 9 * 10, 80 - square // 9 * 10
        parts.append(
            f'<rect x="{x}" y="{y}" width="10" height="10" fill="{fill}" '
            'stroke="#8a7450" stroke-width="0.2"/>'
        )
        if square in pieces:
            parts.append(
                f'<circle cx="{x + 5}" cy="{y + 5}" r="3.8" '
                f'fill="{_FACES[pieces[square]]}" stroke="#131110" stroke-width="0.4"/>'
            )
        if pieces.get(square) == "K":
            parts.append(f'<text x="{x + 5}" y="{y + 6.4}" font-weight="bold">K</text>')
    for place, file in enumerate(_FILES):
        parts.append(f'<text x="{11 + place * 10}" y="94.3">{file}</text>')
        parts.append(f'<text x="3" y="{86.4 - place * 10:.1f}">{place + 1}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 96" width="384" '
        'height="384" font-family="sans-serif" font-size="4" text-anchor="middle">'
        f'<title>{game.fen()}</title>{"".join(parts)}</svg>'
    )
