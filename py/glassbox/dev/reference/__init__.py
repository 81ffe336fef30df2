"""`glassbox reference`: docs/reference.md and its pictures, from the source of the kit."""
