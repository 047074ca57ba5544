"""What a page and a table say to each other."""
