"""Starter title: a classifier of your own. It begins with one centre for each class."""
