"""Tic-tac-toe and four in a row."""
