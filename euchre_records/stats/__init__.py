"""Private. Statistics as Polars frames, over the facts of a library."""
