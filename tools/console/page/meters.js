// Level, backchannel probability, floor, emotion and pauses.

import { $, element } from "/shared/dom.js";

const TICKS_SHOWN = 80;
const TICKS_A_DRAWING = 2;
const QUIETEST_DB = -70;
const PAUSES_SHOWN = 8;
const PAUSE_SCALE_MS = 4000;
const PAUSE_TOLERANCE_MS = 100;
const FLOOR = { open: "Open", person: "Person speaks", pause: "Pause", robot: "Robot speaks", overlap: "Both speak" };

const style = getComputedStyle(document.body);
const [PERSON, AMBER, INK] = ["--person", "--amber", "--ink"].map((name) => style.getPropertyValue(name));
let ticks = [];
let count = 0;

export function bar(value, mark = 0) {
  const node = element("span", { className: "bar" });
  node.style.setProperty("--value", Math.min(value, 1));
  node.style.setProperty("--mark", Math.min(mark, 1));
  return node;
}

export function tick(event) {
  ticks = [...ticks.slice(1 - TICKS_SHOWN), event];
  if (count++ % TICKS_A_DRAWING || document.hidden) return;
  chart($("level-chart"), PERSON, ticks.map(({ level_db }) => 1 - level_db / QUIETEST_DB));
  // Probabilities and thresholds are mostly small, and their square roots show better.
  chart($("backchannel-chart"), AMBER, ticks.map(({ backchannel }) => Math.sqrt(backchannel)), Math.sqrt(event.threshold));
  $("level").value = `${Math.round(event.level_db)} dB`;
  const threshold = event.threshold < 1 ? `threshold ${event.threshold.toFixed(2)}` : "off";
  $("backchannel").value = `${event.backchannel.toFixed(2)}, ${threshold}`;
}

function chart(canvas, colour, values, threshold) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  const step = width / TICKS_SHOWN;
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = colour;
  values.forEach((value, index) => {
    pen.fillRect(width - (values.length - index) * step, height, step * 0.7, -Math.max(value * height, 1));
  });
  pen.fillStyle = INK;
  for (let x = 0; x < width; x += 3 * step) pen.fillRect(x, (1 - threshold) * height, 2 * step, devicePixelRatio);
}

export function floor({ state }) {
  $("floor").dataset.state = state;
  $("floor").textContent = FLOOR[state];
}

export function emotion({ valence, arousal }) {
  $("feeling").hidden = false;
  Object.assign($("feeling").style, { left: `${50 + 44 * valence}%`, top: `${50 - 44 * arousal}%` });
  $("valence").textContent = (+valence.toFixed(2)).toFixed(2);
  $("arousal").textContent = (+arousal.toFixed(2)).toFixed(2);
}

export function pause({ wanted_ms, extra_ms, kept_ms }) {
  const wanted = wanted_ms + extra_ms;
  const className = Math.abs(kept_ms - wanted) > PAUSE_TOLERANCE_MS ? "missed" : "";
  const title = extra_ms ? `${Math.round(extra_ms)} ms were added because the turn sounded unfinished` : "";
  const figures = `${Math.round(kept_ms)} / ${Math.round(wanted)}${extra_ms ? "*" : ""}`;
  $("pauses").prepend(element("li", { className, title }, bar(kept_ms / PAUSE_SCALE_MS, wanted / PAUSE_SCALE_MS), figures));
  $("pauses").children[PAUSES_SHOWN]?.remove();
}

export function visitor() {
  $("pauses").replaceChildren();
  $("feeling").hidden = true;
  $("valence").textContent = $("arousal").textContent = "\u2013";
}
