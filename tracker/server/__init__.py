"""The running server: its request pools, its background work and its addresses."""
