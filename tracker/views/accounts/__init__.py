"""Organisers' accounts and their clubs."""
