"""The app: a function from a request to HTML, whatever carries the two. Start at app.py."""
