"""What a table stores, and what can be worked out from it."""
