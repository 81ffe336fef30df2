"""Reads a user's file into a table."""
