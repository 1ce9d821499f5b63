"""Results that were brought in from a sheet."""
