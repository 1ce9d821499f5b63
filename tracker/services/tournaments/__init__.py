"""Everything that an organiser does to a tournament, apart from its roster."""
