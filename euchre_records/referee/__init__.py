"""Replays of hands and games, their steps, and the findings that they prove.

`hand` and `game` decide and explain. `bulk` puts a batch through the `screen` modules first, which only ever clear.
It may use `records` and `engine`, and it opens no file.
"""
