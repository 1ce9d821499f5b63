"""A club's seasons, players and records."""
