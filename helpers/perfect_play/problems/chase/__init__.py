"""Cat and mouse, and working back from the ends of a game with cycles."""
