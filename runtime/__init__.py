"""The floor, the session round it, and the parts that they drive."""
