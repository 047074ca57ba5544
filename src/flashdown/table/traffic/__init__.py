"""How a server or a browser guards a table against the pages that reach it. Time is passed in."""
