"""The simulated android: a robot that lives in a browser tab."""
