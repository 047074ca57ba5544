"""Finds users' bots, and runs each in a process of its own.

A command uses `finding`, and then `process` or `live`. `spawning` and `process_tree` start and end a bot's
process, which runs `child`, `loading` and `bot_folder`. Both sides use `messages` and `faults`.
"""
