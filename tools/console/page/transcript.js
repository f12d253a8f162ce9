// What this visitor and the robot have said.

import { $, element } from "/shared/dom.js";

const MAX_LINES = 300;
let partial, lastTurn, speaking;

function add(className, ...content) {
  const line = $("transcript").appendChild(element("li", { className }, ...content));
  if ($("transcript").children.length > MAX_LINES) $("transcript").firstChild.remove();
  return line;
}

function dropPartial() {
  partial?.remove();
  partial = undefined;
}

export function transcript({ text }) {
  if (text) (partial ??= add("person partial")).textContent = text;
  else dropPartial();
}

export function turn({ number, text }) {
  if (lastTurn?.number === number) lastTurn.line.remove();
  const line = partial ?? add("person");
  // On a page that was opened late, the turn comes after the backchannels that it drew.
  if (!partial && line.previousSibling?.className === "backchannel") line.after(line.previousSibling);
  partial = undefined;
  Object.assign(line, { className: "person", textContent: text });
  lastTurn = { number, line };
}

export function reply({ text, source }) {
  speaking = { source, line: add("robot", text, element("small", {}, source)) };
}

export function reply_end({ text, interrupted }) {
  if (!speaking) return;
  const note = [speaking.source, interrupted && "interrupted"].filter(Boolean).join(", ");
  if (text) speaking.line.replaceChildren(text, element("small", {}, note));
  else speaking.line.remove();
  speaking = undefined;
}

export function backchannel({ text }) {
  const last = $("transcript").lastChild;
  if (last?.className === "backchannel") last.append(` ${text}`);
  else add("backchannel", text);
}

// Sounds that never became a turn leave no words behind.
export function floor({ state }) {
  if (state === "open") dropPartial();
}

export function visitor({ number }) {
  partial = lastTurn = speaking = undefined;
  $("transcript").replaceChildren();
  $("visitor").textContent = `Visitor ${number}`;
}
