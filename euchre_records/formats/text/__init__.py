"""Hands as a player types them: a line a trick, and `Key: value` for the rest. It reads and writes syntax only."""
