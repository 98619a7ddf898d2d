"""The travelling salesperson: a shortest round trip through every city."""
