"""Pictures that many sims draw, made of marks."""
