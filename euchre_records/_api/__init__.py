"""Private. The functions that the package exports, each importing only what it needs."""
