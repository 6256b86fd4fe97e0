"""Requirements that many assignments have, ready for a spec to price, and what they are made of."""
