"""The race to a total, and Nim."""
