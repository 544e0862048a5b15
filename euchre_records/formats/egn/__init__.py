"""Euchre Game Notation (github.com/NextSuit-Labs/euchre-game-notation), versions 1.0 to 1.6, and its match files."""

from typing import Final

GAME_TYPE = "Euchre Game Notation"
MATCH_TYPE = "Euchre Match Notation"
BIDDING: Final = "EUCHRE_BIDDING"
PLAY: Final = "TRICK_PLAY"
