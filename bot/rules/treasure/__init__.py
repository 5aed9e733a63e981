"""Loot, the stash and experience."""
