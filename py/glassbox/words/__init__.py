"""Catalogues of sentences, and numbers as people read them."""
