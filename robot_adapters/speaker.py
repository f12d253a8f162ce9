"""No body at all."""

from aizuchi.robot_adapters.interface import Robot


class Speaker(Robot):
    """A voice from the sound card, which the session plays itself."""
