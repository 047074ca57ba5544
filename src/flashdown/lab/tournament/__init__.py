"""A contest between bots, each in a process of its own. Start with `contest.py`."""
