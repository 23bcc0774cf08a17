"""The exercises that run in the browser."""
