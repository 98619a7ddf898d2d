"""The questions that each lesson asks before it runs a cell."""
