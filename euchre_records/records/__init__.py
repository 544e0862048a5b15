"""The record format: its models and notation, its Arrow columns, batches of games, ids and findings.

It checks syntax and never legality. It may use the engine's names for cards, seats and rules, and it opens no file.
"""
