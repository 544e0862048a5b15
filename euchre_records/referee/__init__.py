"""Private. Replays records and reports what is wrong with them.

`hand` and `game` decide and explain. `screen` and `bulk` clear plainly legal hands in columns, and pass
every other hand to them.
"""
