"""Time the course beside the standard tools. See docs/speed.md."""
