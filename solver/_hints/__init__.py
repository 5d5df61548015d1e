"""The main job: a card for the seat to move, by what that seat knows."""
