"""Private. The rules of euchre: cards, seats, bidding, scoring, and a hand as a state machine."""
