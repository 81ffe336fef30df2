"""Seeded generators, bundled tables and the choice of a table's rows and columns."""
