"""The card table, for the dashboard and for a published game.

Python turns a replay and its review into plain data, with every sentence written. The scripts here only draw it, and
know no rule of the game. They need no framework and no build step.
"""

from euchre_records.presenting.viewer.page import publish_game

__all__ = ["publish_game"]
