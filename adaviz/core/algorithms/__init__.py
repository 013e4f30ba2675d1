"""Boosting variants: how a round is weighed and what it changes."""
