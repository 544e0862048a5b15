"""The exported functions, which join the packages below into whole jobs. It may use any of them, and prints nothing."""
