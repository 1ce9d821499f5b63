"""Seasons, and what is cached from a club's games."""
