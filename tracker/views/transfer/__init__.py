"""Importing results, backups and restores."""
