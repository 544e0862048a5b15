"""Euchre Game Notation (github.com/NextSuit-Labs/euchre-game-notation), versions 1.0 to 1.6, and its match files."""

from typing import Final

GAME_TYPE = "Euchre Game Notation"
MATCH_TYPE = "Euchre Match Notation"
BIDDING: Final = "EUCHRE_BIDDING"
PLAY: Final = "TRICK_PLAY"

# EGN's rules that are ours under another name.
SAME_RULES = {
    "min_rank": "lowest_rank",
    "canadian": "canadian_loner",
    "loner_march_score": "lone_march_points",
    "loner_euchred_score": "lone_euchre_points",
    "partners_best": "partners_best",
    "allow_no_trump": "no_trump",
}
