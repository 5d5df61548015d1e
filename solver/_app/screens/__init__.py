"""One module for each part of the app. A screen takes a request, and gives a Page or a Go."""
