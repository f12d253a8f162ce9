"""Gaze, expression and nods blended into one pose for Reachy Mini, which has no face to show them with."""

import math
from typing import NamedTuple

from aizuchi.robot_adapters.interface import Express, Look, Nod
from aizuchi.robot_adapters.safety import clamp, positive

# Well inside the maker's limit for each angle: the daemon silently ignores a combination that it cannot reach.
MAX_YAW, MAX_PITCH = 0.6, 0.25
NOD_S, SHALLOWEST_NOD, DEEPEST_NOD = 0.45, 0.08, 0.22
# Upright antennas shake, so the maker rests them at 10 degrees.
ANTENNA_REST = 0.1745
EASE_S = 0.15
LONGEST_STEP_S = 0.04


class Pose(NamedTuple):
    """Metres and radians."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    roll: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0
    right_antenna: float = -ANTENNA_REST
    left_antenna: float = ANTENNA_REST

    @property
    def head(self) -> dict[str, float]:
        return dict(zip(self._fields[:6], self[:6], strict=True))

    @property
    def antennas(self) -> list[float]:
        return [self.right_antenna, self.left_antenna]


TOP_SPEEDS = Pose(x=0.05, y=0.05, z=0.05, roll=1.0, pitch=1.0, yaw=1.5, right_antenna=4.0, left_antenna=4.0)


class PoseBlender:
    """The daemon jumps straight to each target, so every change is eased here, from wherever the robot stands."""

    def __init__(self, present: Pose, now: float) -> None:
        self.look = Look()
        self.expression = Express()
        self._eased = present
        self._time = now
        self._nod_start = -math.inf
        self._nod_depth = 0.0

    @property
    def moving(self) -> bool:
        return self._time < self._nod_start + NOD_S or math.dist(self._eased, self._goal()) > 1e-3

    def nod(self, nod: Nod, now: float) -> None:
        """One that comes during another is left out, since starting again would jerk the head."""
        if now >= self._nod_start + NOD_S:
            self._nod_start = now
            self._nod_depth = SHALLOWEST_NOD + (DEEPEST_NOD - SHALLOWEST_NOD) * positive(nod.depth)

    def advance(self, now: float) -> Pose:
        step_s, self._time = min(now - self._time, LONGEST_STEP_S), now
        joints = zip(self._eased, self._goal(), TOP_SPEEDS, strict=True)
        self._eased = Pose(*(at + step_s * clamp((goal - at) / EASE_S, speed) for at, goal, speed in joints))
        progress = (now - self._nod_start) / NOD_S
        dip = self._nod_depth * math.sin(math.pi * progress) if progress < 1 else 0.0
        return self._eased._replace(pitch=self._eased.pitch + dip)

    def _goal(self) -> Pose:
        valence, arousal = clamp(self.expression.valence), clamp(self.expression.arousal)
        droop = ANTENNA_REST + 1.8 * positive(-valence) + 0.5 * positive(-arousal) + 0.4 * positive(valence)
        pitch = clamp(clamp(self.look.pitch) - 0.08 * valence - 0.03 * arousal, MAX_PITCH)
        yaw = clamp(self.look.yaw, MAX_YAW)
        return Pose(roll=0.1 * positive(valence), pitch=pitch, yaw=yaw, right_antenna=-droop, left_antenna=droop)
