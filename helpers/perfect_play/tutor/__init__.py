"""Trying an attempt, finding its fault, and saying what was found."""
