"""The rules of 9x9 Viking chess, and a kit for bots.

`hnefatafl.env` has the environment for learning, and `hnefatafl.gym` its Gymnasium
form. They are apart so that a bot starts without loading NumPy.
"""

from ._board import ATTACKERS, DEFENDERS, Board, LegalMoves, Outcome, Side
from ._choice import Choice, Clock
from ._client import Refused
from ._core import VARIANTS, VERSION, FenError, IllegalMoveError
from ._games import GameResult
from ._move import (
    ACTIONS,
    SQUARES,
    Move,
    parse_square,
    square,
    square_file,
    square_name,
    square_rank,
)
from ._play import play
from ._search import SearchResult
from ._thinking import Bot
from ._uci import uci

__version__ = VERSION

__all__ = [
    "ACTIONS",
    "ATTACKERS",
    "DEFENDERS",
    "SQUARES",
    "VARIANTS",
    "Board",
    "Bot",
    "Choice",
    "Clock",
    "FenError",
    "GameResult",
    "IllegalMoveError",
    "LegalMoves",
    "Move",
    "Outcome",
    "Refused",
    "SearchResult",
    "Side",
    "parse_square",
    "play",
    "square",
    "square_file",
    "square_name",
    "square_rank",
    "uci",
]
