"""A tournament as its pages show it, worked out from its games and from what was decided."""
