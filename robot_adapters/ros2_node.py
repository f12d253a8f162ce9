"""A ROS 2 node with a context and a thread of its own, so that it shares nothing with other nodes in the process."""

import threading
from contextlib import suppress
from importlib import import_module
from typing import Any


def ros_type(name: str) -> Any:
    """The class of an interface such as `std_msgs/msg/String`. Raises ImportError if it is not installed."""
    module, _, member = name.replace("/", ".").rpartition(".")
    try:
        return getattr(import_module(module), member)
    except AttributeError as error:
        raise ImportError(f"No interface named {name}") from error


class SpinningNode:
    """`open` and `close` block, and may be called from different threads in either order."""

    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        self._lock = threading.Lock()
        self._closed = False
        self._context: Any = None

    def open(self) -> Any:
        rclpy = import_module("rclpy")
        with self._lock:
            if self._closed:
                return None
            # Not rclpy.init, which would take over Ctrl-C.
            context = rclpy.Context()
            context.init(args=[], initialize_logging=False)
            self._node = rclpy.create_node(
                "aizuchi",
                namespace=self._namespace,
                context=context,
                enable_rosout=False,
                start_parameter_services=False,
            )
            self._executor = import_module("rclpy.executors").SingleThreadedExecutor(context=context)
            self._executor.add_node(self._node)
            self._thread = threading.Thread(target=self._spin, name="ros2", daemon=True)
            self._thread.start()
            self._context = context
            return self._node

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._context:
                self._executor.shutdown()
                self._thread.join()
                self._node.destroy_node()
                self._context.try_shutdown()
                self._context.destroy()

    def _spin(self) -> None:
        with suppress(import_module("rclpy.executors").ExternalShutdownException):
            self._executor.spin()
