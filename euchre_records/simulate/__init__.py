"""Private. Seeded bots and leagues, for sample data, tests and benchmarks."""
