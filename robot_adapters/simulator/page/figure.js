// Draws the android in a given pose. A part is touched only when it has visibly changed.

import { element } from "/shared/dom.js";

const NECK = { x: 500, y: 640 };
// How far each layer slides as the head turns. The differences give the flat drawing its depth.
const DEPTH = { "back-hair": 0.3, face: 0.62, "front-hair": 0.6, cheeks: 0.9, eyes: 1, mouth: 1 };
const SLIDE_PER_RADIAN = 95;

const mix = (from, to, share) => from + (to - from) * share;
const coarse = (value, step) => +(Math.round(value / step) * step).toFixed(3);

export async function loadFigure(stage) {
  const drawing = new DOMParser().parseFromString(await (await fetch("android.svg")).text(), "image/svg+xml");
  const layers = Object.fromEntries([...drawing.documentElement.children].map((svg) => [svg.id, place(svg, stage)]));
  const part = (id) => stage.querySelector(`#${id}`);
  const eyes = pairOfEyes(part("eye"));
  const mouth = Object.fromEntries(["lips", "gap", "lip-line", "tongue", "teeth"].map((id) => [id, part(id)]));

  const moveHead = onChange((...head) => moveLayers(layers, ...head));
  const shapeEyes = onChange((...shape) => eyes.forEach((eye) => drawEye(eye, ...shape)));
  const shapeMouth = onChange((...shape) => drawMouth(mouth, ...shape));
  const blush = onChange((amount) => (layers.cheeks.node.style.opacity = amount));
  return (pose) => {
    moveHead(coarse(pose.yaw, 0.005), coarse(pose.pitch, 0.005), coarse(pose.roll, 0.002), coarse(pose.breath, 0.2));
    shapeEyes(...[pose.lids, pose.gazeX, pose.gazeY, pose.valence, pose.brows].map((value) => coarse(value, 0.02)));
    shapeMouth(...[...pose.mouth, pose.valence].map((value) => coarse(value, 0.01)));
    blush(coarse(0.7 + 0.3 * pose.valence, 0.05));
  };
}

function onChange(draw) {
  let drawn;
  return (...values) => {
    if (drawn !== (drawn = values.join())) draw(...values);
  };
}

// Browsers draw an <svg> afresh whenever its own transform changes, but not when a box around it moves.
function place(svg, stage) {
  const node = stage.appendChild(element("div", {}, svg));
  const { x, y, width, height } = svg.viewBox.baseVal;
  Object.assign(node.style, {
    left: `${x / 10}%`,
    top: `${y / 10}%`,
    width: `${width / 10}%`,
    height: `${height / 10}%`,
    transformOrigin: `${((NECK.x - x) / width) * 100}% ${((NECK.y - y) / height) * 100}%`,
  });
  return { node, shift: (dx, dy) => `translate(${(dx / width) * 100}%, ${(dy / height) * 100}%)` };
}

function moveLayers(layers, yaw, pitch, roll, breath) {
  const rise = -2.5 * breath;
  layers.body.node.style.transform = layers.body.shift(0, rise);
  for (const [id, depth] of Object.entries(DEPTH)) {
    const slide = depth * SLIDE_PER_RADIAN;
    layers[id].node.style.transform = `${layers[id].shift(yaw * slide, pitch * slide + rise)} rotate(${roll}rad)`;
  }
}

function pairOfEyes(first) {
  const second = first.cloneNode(true);
  second.id = "other-eye";
  second.setAttribute("transform", "translate(408 452) scale(-1 1)");
  first.after(second);
  return [first, second].map((eye, index) => {
    eye.querySelector("clipPath").id = `opening-${index}`;
    eye.querySelector(".ball").setAttribute("clip-path", `url(#opening-${index})`);
    const set = (name, attribute, value) => eye.querySelector(`.${name}`).setAttribute(attribute, value);
    return { set, side: index ? -1 : 1 };
  });
}

// In an eye's own coordinates, x grows away from the nose.
function drawEye({ set, side }, lids, gazeX, gazeY, valence, brows) {
  const joy = Math.max(valence, 0);
  const worry = Math.max(-valence, 0);
  const bottom = mix(mix(30, 14, joy), 41 - 15 * joy, Math.min(lids, 1));
  const top = mix(bottom, -49 + 8 * gazeY, lids);
  const droop = 12 * worry * lids;
  const inner = `${mix(-28, -45, lids)} ${top}`;
  const outer = `${mix(30, 38, lids)} ${top + droop - 3 * lids}`;
  const lower = `C${mix(30, 42, lids)} ${bottom} -32 ${bottom + 2} -46 13`;
  set("opening", "d", `M-46 13C${inner} ${outer} 51 5${lower}Z`);
  set("lower-lid", "d", `M51 5${lower}`);
  set("lash", "d", `M-46 13C${inner} ${outer} 51 6Q60 2 66 ${mix(2, -11, lids) + droop / 2}Q58 ${mix(3, -5, lids)} 52 ${mix(1, -11, lids)}
    C${mix(30, 28, lids)} ${top + droop - 6} ${mix(-28, -50, lids)} ${top - 8} -46 13Z`);
  set("crease", "d", `M-30 ${mix(-20, -39, lids)}Q4 ${mix(-26, -60, lids)} 38 ${mix(-20, -38, lids) + droop / 2}`);
  set("iris", "transform", `translate(${side * gazeX * 16 - 2} ${gazeY * 11}) scale(${side} 1)`);
  const lift = -74 - 9 * brows;
  const start = lift + 4 - 18 * worry;
  const arch = lift - 14 - 3 * joy + 9 * worry;
  set("brow", "d", `M-36 ${start}Q8 ${arch} 50 ${lift + 11 + 4 * worry}Q8 ${arch + 8} -35 ${start + 6}Q-40 ${start + 4} -36 ${start}Z`);
}

function drawMouth(parts, open, wide, teeth, valence) {
  const smile = valence > 0 ? mix(0.75, 1.15, valence) : mix(0.75, -0.25, -valence);
  const round = Math.max(-wide, 0);
  const half = 32 + 11 * smile * (1 - round) + (wide > 0 ? 5 : 14) * wide;
  const corner = (-11 * smile + 3 * open) * (1 - round) + 12 * open * round;
  const rest = 9 * smile * (1 - round);
  const top = rest - open * (9 + 8 * round);
  const bottom = rest + open * (35 + 10 * round);
  const pull = half * mix(0.45, 0.95, Math.min(open * (0.7 + 2 * round), 1));
  const gap = `M${-half} ${corner}C${-pull} ${top} ${pull} ${top} ${half} ${corner}C${pull} ${bottom} ${-pull} ${bottom} ${-half} ${corner}Z`;
  // The middle of such a curve lies three quarters of the way from its ends to its control points.
  const [upper, lower] = [top, bottom].map((control) => mix(corner, control, 0.75));
  const bow = upper - 6 + open;
  const under = bottom + 16 - 5 * open;
  parts.gap.setAttribute("d", gap);
  parts["lip-line"].setAttribute("d", gap);
  parts.lips.setAttribute("d", `M${-half} ${corner}C${-pull} ${mix(corner, bow, 0.7)} -16 ${bow} -8 ${bow}Q-3 ${bow} 0 ${bow + 2}Q3 ${bow} 8 ${bow}
    C16 ${bow} ${pull} ${mix(corner, bow, 0.7)} ${half} ${corner}C${pull + 4} ${under} ${-pull - 4} ${under} ${-half} ${corner}Z`);
  parts.teeth.setAttribute("y", upper - 30 + 11 * teeth);
  parts.tongue.setAttribute("cy", lower + 13 - 9 * open);
}
