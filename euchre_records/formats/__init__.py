"""A reader for each kind of file, and a writer for those that we write.

A reader knows syntax only: it yields games, findings and remarks, and leaves legality to the referee.
It may use `records` and `engine`.
"""
