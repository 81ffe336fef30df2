"""What the build runs on the shipped Python, so that a page shows the browser's own digits."""
