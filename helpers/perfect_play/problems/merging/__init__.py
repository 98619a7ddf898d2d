"""The game in which a move merges the leftmost stones of a row."""
