"""Small widgets, and the bases of every view of the workspace."""
