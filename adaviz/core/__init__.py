"""Data, the boosting algorithms, weak learners and the run: numpy only, no Qt and no files."""
