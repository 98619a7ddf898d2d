"""The row game of Predict the Winner and Stone Game."""
