"""Runs a sim for the page: the host, its frames and the wire. It knows no browser."""
