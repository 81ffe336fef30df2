"""The sims that `glassbox new` copies, one folder for each kind."""
