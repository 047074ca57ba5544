"""What each message does to people and play together."""
