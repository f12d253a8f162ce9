"""The behaviours and character of the people in a real conversation."""
