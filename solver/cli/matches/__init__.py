"""`pisti table` and `pisti play`: their flags, prompt and files."""
