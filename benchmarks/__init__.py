"""Speed, measured and never asserted. Run it with `make bench`."""
