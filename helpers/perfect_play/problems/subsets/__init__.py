"""Splitting numbers into groups of equal sum."""
