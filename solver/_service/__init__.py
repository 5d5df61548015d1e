"""What a front end drives: requests, batches and dialogues. Nothing here prints."""
