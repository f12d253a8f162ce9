// Turns the session's orders into a pose at each instant, and adds the small movements of being alive.

const NOD_S = 0.62;
const BLINK_S = 0.22;
const EYES_FULL_TURN = 0.3;
// Seconds to cover most of the way to a new target. The eyes lead and the head follows.
const LAG_S = { gazeX: 0.04, gazeY: 0.04, yaw: 0.22, pitch: 0.22, roll: 0.3, valence: 0.25, arousal: 0.25, voice: 0.14 };

const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));
const between = (low, high) => low + Math.random() * (high - low);
const bump = (share) => (share > 0 && share < 1 ? Math.sin(Math.PI * share ** 0.75) ** 2 : 0);

export class Motion {
  traits = [0.5, 0, 0.5];
  expression = { valence: 0, arousal: 0 };
  listening = false;
  #look = { yaw: 0, pitch: 0 };
  #nod = { at: -Infinity, depth: 0 };
  #blinkAt = 1;
  #shift = { until: 0 };
  #eased = Object.fromEntries(Object.keys(LAG_S).map((name) => [name, 0]));
  #breathPhase = 0;
  #time = 0;

  nod(depth, now) {
    // A nod that started afresh in the middle of another would jerk.
    if (now > this.#nod.at + NOD_S) {
      this.#nod = { at: now, depth };
      if (now < this.#blinkAt) this.#blinkAt = now + NOD_S / 5;
    }
  }

  look({ yaw, pitch }, now) {
    if (Math.abs(yaw - this.#look.yaw) > 0.1 && now < this.#blinkAt) this.#blinkAt = now;
    this.#look = { yaw: clamp(yaw, 0.5), pitch: clamp(pitch, 0.4) };
  }

  pose(now, mouth) {
    const step = Math.min(now - this.#time, 0.1);
    this.#time = now;
    const [extroversion, instability, politeness] = this.traits;
    const liveliness = 0.45 + 1.1 * extroversion;
    this.#fidget(now, instability, politeness);
    const eased = this.#ease(step, this.#targets(liveliness, mouth[0]));
    const nod = bump((now - this.#nod.at) / NOD_S) * (0.1 + 0.24 * this.#nod.depth) * (0.65 + 0.7 * extroversion);
    const blink = bump((now - this.#blinkAt) / BLINK_S);
    this.#breathPhase += step * (1.4 + 0.4 * eased.arousal);
    return {
      ...eased,
      pitch: eased.pitch + nod - 0.06 * eased.voice * liveliness,
      lids: (0.95 + 0.09 * eased.arousal - 0.3 * nod) * Math.max(1 - 1.15 * blink, 0),
      brows: 0.6 * eased.arousal + 0.5 * eased.voice * liveliness,
      breath: Math.sin(this.#breathPhase),
      mouth,
    };
  }

  #fidget(now, instability, politeness) {
    if (now > this.#blinkAt + BLINK_S) this.#blinkAt = now + between(2, 6) / (1 + 1.5 * instability);
    if (now < this.#shift.until) return;
    const dart = 0.08 + 0.3 * instability;
    this.#shift = {
      until: now + between(4, 9) / (1 + 2 * instability),
      yaw: between(-0.05, 0.05),
      roll: between(-0.03, 0.03) * (1.4 - politeness),
      gazeX: between(-dart, dart),
    };
  }

  #targets(liveliness, voice) {
    const { yaw, pitch } = this.#look;
    const sway = this.#shift.yaw * liveliness;
    return {
      ...this.expression,
      gazeX: clamp((yaw - sway) / EYES_FULL_TURN + this.#shift.gazeX, 1),
      gazeY: clamp(pitch / EYES_FULL_TURN, 1),
      yaw: 0.7 * yaw + sway,
      pitch: 0.6 * pitch,
      roll: (this.#shift.roll + (this.listening ? 0.035 : 0)) * liveliness - 0.1 * yaw,
      voice,
    };
  }

  #ease(step, targets) {
    for (const [name, lag] of Object.entries(LAG_S)) {
      this.#eased[name] += (targets[name] - this.#eased[name]) * (1 - Math.exp(-step / lag));
    }
    return this.#eased;
  }
}
