"""The canvas, its legend and the tiles of the sum."""
