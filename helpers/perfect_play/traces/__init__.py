"""What happened, as data: games and calls become networkx graphs, and tables become steps."""
