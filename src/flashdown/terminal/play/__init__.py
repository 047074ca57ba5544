"""A match against bots, played by keys. Only `app` knows Textual or a clock."""
