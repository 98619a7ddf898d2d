"""The shortest walk, and the shortest round trip, that visits every node of a graph."""
