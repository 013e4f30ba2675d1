"""The Effects view: the whole model as one small plot a column, beside the scores that they add up to."""
