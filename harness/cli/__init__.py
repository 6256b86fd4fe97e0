"""The commands. `main` declares them, and imports each one's module only when it is run."""
