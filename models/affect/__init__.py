"""Valence and arousal of a text."""
