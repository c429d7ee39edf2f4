"""Help, rules and odds, which change nothing."""
