"""Exercises, the checker that marks them, and their hints and solutions."""
