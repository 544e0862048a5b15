"""Entering a hand by clicks. A draft is a record, and the referee's steps say what to ask for next."""
