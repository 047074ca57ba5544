"""Who is at a table, how they got in, and what the host may do about them."""
