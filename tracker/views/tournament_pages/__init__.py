"""A tournament as its players and its audience see it."""
