"""Flashdown: two fast card games with slap races and reflex duels."""
