"""Private. The record format: its models, its notation, and its columns."""
