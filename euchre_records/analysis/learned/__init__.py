"""The learned player: a compiled hand of euchre, what a seat sees of it, and the network that chooses."""
