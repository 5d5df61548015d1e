"""A review as pages: in the app, and in the one file of `review --html`."""
