"""Builds what each connection sees. It only reads."""
