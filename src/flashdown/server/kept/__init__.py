"""The ways back to a kept table: the owner's link, hosts' links, and tables' files."""
