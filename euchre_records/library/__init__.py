"""Private. The store of imported games: a folder of Parquet files and a manifest that lists them."""
