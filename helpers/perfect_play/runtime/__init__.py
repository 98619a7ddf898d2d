"""The only place where a learner's code runs: one runner, and observers of what the code does."""
