"""Notes, and speech in character."""
