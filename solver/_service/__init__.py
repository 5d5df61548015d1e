"""What a front end drives: requests and batches. Nothing here prints."""
