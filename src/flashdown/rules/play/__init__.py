"""A round and a match: what may be done, and what each move does."""
