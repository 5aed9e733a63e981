"""Progress clocks."""
