"""Finding the faulty line: a search for a small change to the attempt that makes it pass."""
