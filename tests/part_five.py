"""For each exercise of lessons 13 to 16: a brute force, and a slip in its worked solution."""

BRUTE = {}
SLIPS = {}
