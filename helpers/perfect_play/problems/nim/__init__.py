"""Nim with several heaps, and the Grundy numbers that turn other games into it."""
