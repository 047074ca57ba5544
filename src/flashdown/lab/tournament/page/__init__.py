"""The standings as one HTML page. Start with `document.py`."""
