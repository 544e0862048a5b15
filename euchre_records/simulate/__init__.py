"""Players and their games: the simple bot, the learned player's weights, duplicate deals and seeded seasons.

It may use `engine` and `records`. A player is given a `View`, and nothing else.
"""
