"""Another name for `facts.frames`."""

from euchre_records.facts.frames import findings_frame, game_facts, hand_facts

__all__ = ["findings_frame", "game_facts", "hand_facts"]
