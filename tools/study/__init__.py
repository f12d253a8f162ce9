"""Blinded listening tests, and their statistics."""
