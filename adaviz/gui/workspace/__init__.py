"""All that the window knows, and the ways to change it."""
