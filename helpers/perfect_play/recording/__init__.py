"""What a learner's code did in one run: its calls, reads and writes."""
