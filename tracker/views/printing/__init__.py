"""A tournament on paper and in files."""
