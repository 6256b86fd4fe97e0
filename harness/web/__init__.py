"""The two sites, the marking desk and the self-check page, and the parts that they share."""
