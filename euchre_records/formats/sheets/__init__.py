"""Score sheets: a row a game, a row a hand, or a score card for each player in each round."""
