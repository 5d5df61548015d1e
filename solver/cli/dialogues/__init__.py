"""The terminal as a front end of the dialogues: its loop, its prompt, and its last words."""
