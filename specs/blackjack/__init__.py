"""The checks for Blackjack."""
