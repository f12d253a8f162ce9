import subprocess
import sys

import pytest

from aizuchi.robot_adapters.interface import RobotError
from aizuchi.robot_adapters.registry import create_robot


@pytest.mark.parametrize(
    ("spec", "label"),
    [
        ("speaker", "speaker"),
        ("furhat", "furhat at 127.0.0.1:9000"),
        (" Furhat: robot.example ", "furhat at robot.example:9000"),
        ("reachy:http://robot.example:8001/", "reachy at robot.example:8001"),
        ("erica:[::1]:5", "erica at [::1]:5"),
    ],
)
def test_addresses_as_people_type_them(spec, label):
    assert create_robot(spec).label == label


def test_options_as_people_type_them():
    robot = create_robot(
        "furhat", {"Speech": "Text", "microphone": "no", "latency-ms": "80", "key": 1234, "voice": None}
    )
    assert (robot.capabilities.speech, robot.capabilities.microphone) == ("text", False)
    assert robot.options["latency_ms"] == "80"


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("pepper", {}, "no robot called 'pepper'.*naoqi"),
        ("furhat:robot.example:http", {}, "like furhat:192.168.1.20:9000"),
        ("furhat:robot.example:99999", {}, "Cannot read the address"),
        ("ros2:robot one", {}, "ROS namespace"),
        ("furhat", {"speach": "text"}, "options.speach .* The options are latency_ms, speech"),
        ("reachy", {"speech": "text"}, "options.speech .*'loudspeaker' or 'audio'"),
    ],
)
def test_mistakes_are_named(spec, options, message):
    with pytest.raises(RobotError, match=message):
        create_robot(spec, options)


@pytest.mark.parametrize(
    ("spec", "sdk", "message"),
    [
        ("naoqi:nao.example", "qi", r"naoqi at nao.example:9559 .*\[naoqi\]"),
        ("ros2:tiago", "rclpy.node", "ros2 at /tiago .*setup.bash"),
    ],
)
def test_a_missing_sdk_is_named(spec, sdk, message, monkeypatch):
    monkeypatch.setitem(sys.modules, sdk, None)
    with pytest.raises(RobotError, match=message):
        create_robot(spec)


def test_no_sdk_is_imported_for_another_robot():
    program = (
        "import sys; from aizuchi.robot_adapters import link, registry; registry.create_robot('speaker');"
        "print(*{'qi', 'rclpy', 'aiohttp', 'soxr'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(("target", "message"), [("no_such_module:A", "Reinstall"), ("json:loads", "must extend")])
def test_a_broken_plugin_is_named(target, message, tmp_path, monkeypatch):
    (tmp_path / "broken-1.dist-info").mkdir()
    (tmp_path / "broken-1.dist-info/entry_points.txt").write_text(f"[aizuchi.robots]\nbroken = {target}\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(RobotError, match=f"broken.*{message}"):
        create_robot("broken")
