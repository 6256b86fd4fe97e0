"""Observations in; results out."""
