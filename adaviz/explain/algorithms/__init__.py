"""What is said of each algorithm, in a module with the same name as its own in core/algorithms.

They are built from card.py, listing.py and passages.py, which belong to no one algorithm.
"""
