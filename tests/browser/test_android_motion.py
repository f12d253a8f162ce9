"""The android's movement, on a clock that the test turns."""

import pytest
import pytest_asyncio

from aizuchi.robot_adapters.simulator.robot import Simulator

pytestmark = pytest.mark.asyncio(loop_scope="session")
POSES = """async ([settings, order, argument]) => {
  const { Motion } = await import("./motion.js");
  Math.random = () => 0.5;
  const motion = Object.assign(new Motion(), settings);
  motion[order]?.(argument, 0);
  return Array.from({ length: 500 }, (_, frame) => motion.pose(frame / 50, [0, 0, 0]));
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def page(open_page):
    await (robot := Simulator("0")).connect()
    yield await open_page(robot.url)
    await robot.close()


async def test_it_blinks_breathes_nods_looks_and_shows_feeling_and_character(page):
    async def poses(settings, order="", argument=None):
        return await page.evaluate(POSES, [settings, order, argument])

    def span(poses, name):
        return max(pose[name] for pose in poses) - min(pose[name] for pose in poses)

    shy, bold = [await poses({"traits": [extroversion, 0, 0.5]}, "nod", 0.5) for extroversion in (0, 1)]
    assert span(bold, "pitch") > 1.5 * span(shy, "pitch") > 0.1 and bold[-1]["pitch"] == 0
    assert span(shy, "breath") > 1.9
    calm, nervous = [await poses({"traits": [0.5, instability, 0.5]}) for instability in (0, 1)]
    assert sum(pose["lids"] == 0 for pose in nervous) > sum(pose["lids"] == 0 for pose in calm) > 0
    away = await poses({"expression": {"valence": -1, "arousal": 1}}, "look", {"yaw": 0.3, "pitch": 0})
    assert away[5]["gazeX"] > 0.8 and away[5]["yaw"] < away[-1]["yaw"] / 2
    assert away[-1]["valence"] == pytest.approx(-1) and away[-1]["brows"] > calm[-1]["brows"]


async def test_lips_keep_the_sessions_time_even_if_an_order_arrives_late_and_stop_at_once(page):
    openings = await page.evaluate("""async () => {
      const speech = new (await import("./speech.js")).Speech();
      performance.now = () => 5000;
      speech.setClock(1000);
      performance.now = () => 7300;
      speech.setClock(1002);
      speech.add({ start: 1002, rate: 100, frames: Array.from({ length: 100 }, (_, frame) => [frame]) });
      const opening = (time) => speech.current(time).mouth[0];
      const before = [opening(6.9), opening(7.305), opening(7.505)];
      speech.stop(1002.6);
      return [...before, opening(7.605)];
    }""")
    assert openings == [0, 30, 50, 0]
