// Everything that the operator can press, slide or type. The session's events say what is really in force.

import { $, element, isPlainKey } from "/shared/dom.js";
import { bar } from "./meters.js";

const TRAITS = ["extroversion", "instability", "politeness"];
const SLIDE_MS = 100;
const KEYED_LINES = 9;

export function controls(send) {
  const command = (type, fields) => send({ type, ...fields });
  const pressed = (id) => $(id).ariaPressed === "true";
  const clicks = {
    stop: () => command("Stop"),
    nod: () => command("Nod"),
    approve: () => command("Approve"),
    mute: () => command("Mute", { on: !pressed("mute") }),
    wizard: () => command("Wizard", { on: !pressed("wizard") }),
    "new-visitor": () => command("NewVisitor"),
    reload: () => command("LoadScenario"),
    delete: () => confirm("Delete this visitor's recording for good?") && command("DeleteRecording"),
    edit() {
      $("line").value = $("draft").textContent;
      $("line").focus();
    },
  };
  for (const [id, action] of Object.entries(clicks)) $(id).onclick = action;
  $("scenario").onchange = ({ target }) => {
    command("LoadScenario", { name: target.value });
    target.selectedIndex = 0;
    target.blur();
  };
  $("speak").onsubmit = (event) => {
    event.preventDefault();
    if (!$("line").value.trim() || !command("Speak", { text: $("line").value })) return;
    $("line").value = "";
    // The next key is more often a nod than a letter.
    $("line").blur();
  };
  $("lines").onclick = ({ target }) => target.closest("button") && command("Speak", { text: target.textContent });
  sliders(TRAITS, (traits) => command("SetTraits", { traits }));
  sliders(["volume"], ([volume]) => command("SetVolume", { volume }));
  holdToTalk((down) => command("HoldToTalk", { pressed: down }));
  addEventListener("keydown", onKey);
  return { setup, status, character, draft, visitor };
}

function sliders(ids, changed) {
  let timer;
  for (const id of ids) {
    $(id).oninput = () => {
      $(id).previousElementSibling.value = $(id).valueAsNumber.toFixed(2);
      timer ??= setTimeout(() => {
        timer = undefined;
        ids.forEach((other) => delete $(other).dataset.unsent);
        changed(ids.map((other) => +$(other).previousElementSibling.value));
      }, SLIDE_MS);
      $(id).dataset.unsent = "";
    };
  }
}

function showSlider(id, value) {
  if ($(id).matches("[data-unsent]")) return;
  $(id).value = value;
  $(id).previousElementSibling.value = value.toFixed(2);
}

function holdToTalk(changed) {
  const hold = (down) => {
    if ($("hold").ariaPressed === String(down)) return;
    $("hold").ariaPressed = down;
    changed(down);
  };
  $("hold").onpointerdown = () => hold(true);
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => hold(false));
  for (const name of ["keydown", "keyup"]) {
    addEventListener(name, (event) => {
      if (event.key !== " " || $("hold").hidden || !isPlainKey(event)) return;
      event.preventDefault();
      hold(name === "keydown");
    });
  }
}

function onKey(event) {
  if (event.key === "Escape") return event.target === $("line") ? $("line").blur() : $("stop").click();
  if (!isPlainKey(event) || event.repeat) return;
  const key = event.key.toLowerCase();
  const button = [...document.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
  if (key === "t") $("line").focus();
  else if (button?.offsetParent) button.click();
  else return;
  event.preventDefault();
}

function setup({ scenarios }) {
  const options = scenarios.map((name) => element("option", { value: name }, name));
  $("scenario").replaceChildren(element("option", { disabled: true, selected: true }), ...options);
}

function status({ recording, muted, volume, wizard, hold_to_talk, scenario, lines }) {
  $("recording").hidden = $("delete").hidden = !recording;
  $("hold").hidden = !hold_to_talk;
  $("mute").ariaPressed = muted;
  $("wizard").ariaPressed = wizard;
  $("wizard").textContent = wizard ? "Hand back" : "Take over";
  $("scenario").options[0].textContent = `Scenario: ${scenario || "none"}`;
  showSlider("volume", volume);
  $("lines").replaceChildren(...lines.map((line, index) => {
    const button = element("button", { title: line }, element("span", {}, line));
    if (index < KEYED_LINES) button.dataset.key = index + 1;
    return button;
  }));
}

function character({ traits, controls: amounts, pause_ms }) {
  TRAITS.forEach((id, index) => showSlider(id, traits[index]));
  $("pause-ms").value = `pause ${Math.round(pause_ms)} ms`;
  $("controls").replaceChildren(...Object.entries(amounts).map(([name, amount]) =>
    element("li", {}, element("span", {}, name.replace("_", " ")), bar(amount), element("output", {}, amount.toFixed(2)))));
}

function draft({ text }) {
  $("draft").textContent = text;
  $("draft-box").hidden = !text;
}

function visitor() {
  draft({ text: "" });
}
