"""The solver: the best move from a rack, and a legal table from a wreck.

`best` and `wrecks` put each question as a `puzzle`: a heap of tiles, of which some may be left
over. `search` solves it, and `tables` turns what it finds into melds for people. `simplex` and
`rows` are the arithmetic behind the search and know nothing of tiles, so read those two last.
"""

from scoring.moves.best import Move, best_move, can_open
from scoring.moves.wrecks import PutBack, arrange, put_back

__all__ = ["Move", "PutBack", "arrange", "best_move", "can_open", "put_back"]
