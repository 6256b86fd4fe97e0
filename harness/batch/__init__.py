"""A whole run: the workers, the results folder and the overrides."""
