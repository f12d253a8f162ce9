// One canvas the size of the window shows any part of the recording, so an hour scrolls as lightly as a minute.

import { $, element } from "/shared/dom.js";

const HEIGHT = 324;
const STAGES = { recognise: "person", respond: "ink", synthesise: "robot" };
const LANES = {
  Person: { top: 22, height: 68, wave: 46 },
  Pause: { top: 92, height: 24 },
  Robot: { top: 118, height: 68, wave: 46 },
  Emotion: { top: 194, height: 52, key: { valence: "accent", arousal: "amber" } },
  Latency: { top: 252, height: 48, key: STAGES },
};
const RULER_STEPS_S = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];
const PAUSE_TOLERANCE_MS = 100;
const OPENING_VIEW_S = 20;
const MAX_PIXELS_PER_S = 400;

export function clockText(seconds) {
  const text = new Date(seconds * 1000).toISOString();
  return seconds < 3600 ? text.slice(14, 19).replace(/^0/, "") : text.slice(11, 19).replace(/^0/, "");
}

// Seconds from each job's end until the next of its stage begins, in which its label must fit.
function roomAfter(jobs) {
  const next = {};
  return new Map(jobs.reverse().map((job) => {
    const room = (next[job.stage] ?? Infinity) - job.end;
    next[job.stage] = job.start;
    return [job, room];
  }));
}

export class Timeline {
  #playhead = 0;
  #scale = 0;
  #queued = false;

  constructor({ duration, events, peaksPerSecond }, peaks, seek) {
    Object.assign(this, { duration, events, peaksPerSecond, peaks });
    this.emotions = events.filter(({ type }) => type === "emotion");
    this.rooms = roomAfter(events.filter(({ type }) => type === "latency"));
    const style = getComputedStyle(document.body);
    const names = "ink faint line paper person person-wash robot robot-wash amber amber-wash accent good".split(" ");
    this.colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.font = `12px ${style.fontFamily}`;
    for (const [name, { top, key = {} }] of Object.entries(LANES)) {
      const keys = Object.entries(key).map(([word, colour]) => element("span", { style: `color: var(--${colour})` }, word));
      $("lanes").append(element("h2", { style: `top: ${top + 3}px` }, name, ...keys));
    }
    $("reel").onscroll = () => this.#redraw();
    $("view").onclick = ({ offsetX }) => seek(($("reel").scrollLeft + offsetX) / this.#scale);
    $("overview").onpointerdown = $("overview").onpointermove = ({ buttons, offsetX, target }) => {
      if (buttons) seek((offsetX / target.clientWidth) * duration);
    };
    $("zoom-in").onclick = () => this.#zoom(this.#scale * 2);
    $("zoom-out").onclick = () => this.#zoom(this.#scale / 2);
    new ResizeObserver(() => this.#resize()).observe($("reel"));
  }

  follow(time) {
    this.#playhead = time;
    const x = time * this.#scale - $("reel").scrollLeft;
    if (x < 0 || x > this.width) $("reel").scrollLeft = time * this.#scale - this.width / 8;
    this.#redraw();
  }

  #resize() {
    this.width = $("reel").clientWidth;
    Object.assign($("view").style, { width: `${this.width}px`, height: `${HEIGHT}px` });
    [this.pen, this.overviewPen] = [$("view"), $("overview")].map((canvas) => {
      canvas.width = Math.max(canvas.clientWidth * devicePixelRatio, 1);
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const pen = Object.assign(canvas.getContext("2d"), { font: this.font, textBaseline: "middle" });
      pen.scale(devicePixelRatio, devicePixelRatio);
      return pen;
    });
    const { clientWidth } = $("overview");
    ["person", "robot"].forEach((colour, channel) =>
      this.#wave(this.overviewPen, channel, colour, 0, clientWidth / this.duration, clientWidth, 2 + 17 * channel, 17));
    this.#zoom(this.#scale || this.width / OPENING_VIEW_S);
  }

  #zoom(scale) {
    const middle = this.#scale ? ($("reel").scrollLeft + this.width / 2) / this.#scale : 0;
    this.#scale = Math.max(Math.min(scale, MAX_PIXELS_PER_S), this.width / this.duration);
    $("length").style.width = `${Math.floor(this.duration * this.#scale)}px`;
    $("reel").scrollLeft = middle * this.#scale - this.width / 2;
    this.#redraw();
  }

  #redraw() {
    if (this.#queued || !this.pen) return;
    this.#queued = true;
    requestAnimationFrame(() => {
      this.#queued = false;
      this.#draw();
    });
  }

  #draw() {
    const from = $("reel").scrollLeft / this.#scale;
    const to = from + this.width / this.#scale;
    this.x = (time) => (time - from) * this.#scale;
    this.pen.clearRect(0, 0, this.width, HEIGHT);
    this.#ruler(from, to);
    for (const event of this.events) if (event.end >= from - 3 && event.start <= to) this.#mark(event);
    [LANES.Person, LANES.Robot].forEach(({ top, wave }, channel) =>
      this.#wave(this.pen, channel, channel ? "robot" : "person", from, this.#scale, this.width, top + 20, wave));
    for (const [name, colour] of Object.entries(LANES.Emotion.key)) this.#curve(name, colour);
    this.#box("accent", this.x(this.#playhead) - 0.75, 16, 1.5, HEIGHT);
    const percent = (seconds) => `${(100 * seconds) / this.duration}%`;
    Object.assign($("window").style, { left: percent(from), width: percent(to - from) });
  }

  #ruler(from, to) {
    const step = RULER_STEPS_S.find((seconds) => seconds * this.#scale > 70) ?? RULER_STEPS_S.at(-1);
    for (let time = Math.floor(from / step) * step; time < to; time += step) {
      this.#box("paper", this.x(time), 0, 1, HEIGHT);
      if (time % 1 === 0) this.#label("faint", clockText(time), this.x(time), 8, 70);
    }
    this.#box("line", 0, LANES.Emotion.top + LANES.Emotion.height / 2, this.width, 1);
  }

  #mark(event) {
    const [x, width] = [this.x(event.start), Math.max((event.end - event.start) * this.#scale, 2)];
    const spoken = ({ top, height }, wash, room = width) => {
      this.#box(wash, x, top, width, height, 5);
      this.#label("ink", event.text, Math.max(x, 0), top + 11, room + Math.min(x, 0));
    };
    if (event.type === "turn") spoken(LANES.Person, "person-wash", event.end > event.start ? width : 3 * this.#scale);
    if (event.type === "clause") spoken(LANES.Robot, "robot-wash");
    if (event.type === "backchannel") spoken(LANES.Robot, "amber-wash", Math.max(width, 1.5 * this.#scale));
    if (event.type === "alert") this.#box("accent", x - 2, 12, 5, 9, 2);
    if (event.type === "pause") {
      const { top } = LANES.Pause;
      const wanted = event.wanted_ms + event.extra_ms;
      this.#box(Math.abs(event.kept_ms - wanted) > PAUSE_TOLERANCE_MS ? "amber" : "good", x, top + 16, width, 5, 2);
      this.#box("ink", this.x(event.start + wanted / 1000) - 1, top + 13, 1.5, 11);
      this.#label("ink", `${Math.round(event.kept_ms)} ms`, x - 4, top + 6, 3 * this.#scale);
    }
    if (event.type === "latency") {
      const middle = LANES.Latency.top + 28 + 16.7 * Object.keys(STAGES).indexOf(event.stage);
      this.#box(STAGES[event.stage], x, middle - 3, width, 6, 2);
      const room = this.rooms.get(event) * this.#scale;
      if (room > 48) this.#label("faint", `${Math.round(event.ms)} ms`, x + width, middle, room);
    }
  }

  #wave(pen, channel, colour, from, scale, width, top, height) {
    const perPixel = this.peaksPerSecond / scale;
    const firstPixel = Math.round(from * scale);
    pen.fillStyle = this.colours[colour];
    for (let x = 0; x < width; x++) {
      const first = Math.floor((firstPixel + x) * perPixel);
      let sum = 0;
      for (let index = first; index < first + perPixel; index++) sum += (this.peaks[2 * index + channel] ?? 0) ** 2;
      const size = (Math.sqrt(sum / Math.ceil(perPixel)) / 255) * height;
      if (size) pen.fillRect(x, top + (height - size) / 2, 1, size);
    }
  }

  #curve(name, colour) {
    const { top, height } = LANES.Emotion;
    const points = this.emotions.map((emotion) => [this.x(emotion.start), top + (height * (1 - emotion[name])) / 2]);
    const shown = points.filter((_, index) => !(points[index + 1]?.[0] < 0 || points[index - 1]?.[0] > this.width));
    Object.assign(this.pen, { strokeStyle: this.colours[colour], lineWidth: 1.5 }).beginPath();
    for (const point of shown) this.pen.lineTo(...point);
    this.pen.stroke();
    if (this.#scale > 2) for (const [x, y] of shown) this.#box(colour, x - 3, y - 3, 6, 6, 3);
  }

  #box(colour, x, y, width, height, radius = 0) {
    this.pen.fillStyle = this.colours[colour];
    if (width < 4) return this.pen.fillRect(x, y, width, height);
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radius);
    this.pen.fill();
  }

  #label(colour, text, x, y, room) {
    if (room < 28 || !text) return;
    let shown = String(text).slice(0, Math.min(room, this.width) / 3);
    while (this.pen.measureText(shown).width > room - 5) shown = `${shown.slice(0, Math.floor(shown.length * 0.9) - 1)}\u2026`;
    this.pen.fillStyle = this.colours[colour];
    this.pen.fillText(shown, x + 4, y);
  }
}
