"""Backups of everything or of one club, restoring them, and copies of the SQLite database."""
