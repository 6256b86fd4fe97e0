"""The checks for Go Fish."""
