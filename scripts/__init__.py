"""What `./run` and `./check` do. Nothing is installed yet, so only the standard library is used."""
