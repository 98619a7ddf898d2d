"""What every game shares: the interface, the one search, and its trees as networkx graphs."""
