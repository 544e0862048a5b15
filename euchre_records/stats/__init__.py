"""Every figure about a set of games: metrics, standings, ratings and chances, as Polars frames.

It reads a library's ledger and stored reviews and changes neither. It replays no hand, and prints nothing.
"""
