"""The adapter interface, the simulated android, and one module for each robot."""
