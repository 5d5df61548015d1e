"""`play`, `table`, `drill` and `--explore`: a line goes in, and events and a question come out."""
