"""From microphone samples to the edges of speech and its words."""
