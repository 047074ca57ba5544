"""HTTP, WebSockets and timers around the tables."""
