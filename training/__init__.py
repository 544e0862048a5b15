"""Trains the learned player by self-play: `python -m training`. It is not part of the installed package."""
