"""Who plays in a tournament."""
