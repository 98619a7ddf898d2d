"""Can I Win: the race in which each number may be used once."""
