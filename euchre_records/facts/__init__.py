"""What the referee's verdicts say, as frames: a row a game, a hand or a seat, and the counters made from them.

Facts can always be rebuilt from the records. This package reads `Verdicts`, and touches no file and no library.
"""
