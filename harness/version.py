"""The one place that gives Fairdeal's version."""

VERSION = "0.1.0"
