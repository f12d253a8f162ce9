"""What the robot answers."""
