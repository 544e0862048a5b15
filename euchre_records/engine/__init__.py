"""The rules of euchre: cards, seats, bidding, scoring, a hand as a state machine, and one seat's view of it.

It reads and writes nothing, and imports no other package of ours.
"""
