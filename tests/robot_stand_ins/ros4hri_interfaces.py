"""Stand-ins for ROS4HRI's interfaces, which only a ROS workspace can build.

They take the fields that we set, and carry a digest of them in real types, so that rclpy's real actions run.
"""

import math
from types import SimpleNamespace

from std_msgs.msg import String
from test_msgs.action import Fibonacci

MODULES = ("communication_skills.action", "interaction_skills.action", "interaction_skills.msg")


def action(digest):
    class Goal(Fibonacci.Goal):
        def __init__(self, **fields):
            super().__init__(order=digest(**fields))

    return type(Fibonacci)("Skill", (Fibonacci,), {"Goal": Goal})


def yaw_in_milliradians(policy="", target=None):
    return 0 if policy == "auto" else round(1000 * math.atan2(target.point.y, target.point.x))


Say = action(lambda input: len(input))
LookAt = action(yaw_in_milliradians)


class SetExpression(String):
    def __init__(self):
        super().__init__()
        self.expression = SimpleNamespace(expression="")

    data = property(lambda self: self.expression.expression, lambda self, value: None)
