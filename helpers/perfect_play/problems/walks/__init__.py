"""The shortest walk that visits every node of a graph."""
