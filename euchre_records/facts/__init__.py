"""Private. Tables derived from the referee's verdicts. They can always be rebuilt from the records."""
