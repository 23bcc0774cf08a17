"""Hand out the homework and grade it."""
