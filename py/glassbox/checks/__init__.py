"""What `glassbox check` and the tests run on a sim. None of it reaches a browser."""
