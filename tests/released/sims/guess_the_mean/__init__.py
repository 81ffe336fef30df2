"""Guess the mean: a sim of your own. It begins as a search for the mean."""
