"""The networks, each with its features, training and shipped weights."""
