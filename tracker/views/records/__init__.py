"""Auditing, replaying and reviewing games."""
