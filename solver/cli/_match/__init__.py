"""The dialogues of `pisti table` and `pisti play`, and what they share."""
