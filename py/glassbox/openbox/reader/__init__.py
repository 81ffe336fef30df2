"""Reads a user's file into a table."""

from glassbox.words.catalogue import Catalogue

TEXT = Catalogue(__file__)
