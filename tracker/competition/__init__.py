"""Seating, standings, match endings and ratings, in plain Python."""
