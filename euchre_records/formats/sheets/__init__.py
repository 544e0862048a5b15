"""Score sheets, from cells to games. It may touch `engine`, `records` and the rest of `formats`.

A file becomes grids (`grids`, `workbooks`), a grid becomes tables (`blocks`), and each column is told by its cells
(`tables`), with its header as a hint (`headers`). Each layout lists the readings that the columns allow. `choosing`
tries them against the rows, and accepts one only if those that survive give the same games.
"""
