"""The tables in memory, and their sockets."""
