"""Private. The open-hand solver, and the review of decisions and luck that is built on it."""
