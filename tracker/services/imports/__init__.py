"""Importing a sheet of past results into a club."""
