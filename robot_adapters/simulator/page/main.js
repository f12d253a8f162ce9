import { $, isPlainKey } from "/shared/dom.js";
import { connect } from "/shared/link.js";
import { loadFigure } from "./figure.js";
import { Motion } from "./motion.js";
import { listen, Sound } from "./sound.js";
import { Speech } from "./speech.js";

// What is drawn now reaches the screen two or three frames later.
const SCREEN_DELAY_S = 0.04;
const QUIET_FRAME_MS = 33;
const CAPTION_MS = 6000;
const MICROPHONE_RETRY_MS = 2000;

const draw = await loadFigure($("stage"));
const motion = new Motion();
const speech = new Speech();
const clock = () => performance.now() / 1000;
const captionTimers = {};
let sound, captioned, settings;

const send = connect({
  any: ({ now }) => now && speech.setClock(now),
  setup,
  say: (piece) => speech.add(piece),
  sound: (piece) => sound.play(piece, piece.start - speech.offset),
  stop({ at }) {
    speech.stop(at);
    sound?.stop(at - speech.offset);
  },
  offline() {
    speech.stop();
    sound?.stop();
  },
  nod: ({ depth }) => motion.nod(depth, clock()),
  look: (look) => motion.look(look, clock()),
  express: ({ valence, arousal }) => (motion.expression = { valence, arousal }),
  character: ({ traits }) => (motion.traits = traits),
  floor({ state }) {
    $("stage").dataset.floor = state;
    motion.listening = state === "person";
  },
  status({ recording, muted }) {
    $("recording").hidden = !recording;
    $("muted").hidden = !muted;
  },
  transcript: ({ text }) => caption("heard", text),
  turn: ({ text }) => caption("heard", text),
  visitor() {
    captioned = speech.current(clock()).piece;
    $("heard").textContent = $("said").textContent = $("typed").value = "";
  },
});

function setup(message) {
  if (!settings) showCaptions(message.captions);
  if (message.microphone_rate && !settings?.microphone_rate) openMicrophone(message.microphone_rate);
  settings = message;
  if (message.sound) {
    sound ??= new Sound();
    sound.context.onstatechange = claimSound;
    claimSound();
  }
}

function claimSound() {
  $("wake").hidden = sound.context.state === "running";
  if ($("wake").hidden) send({ type: "sound_ready" });
}

async function openMicrophone(rate) {
  const retry = () => setTimeout(openMicrophone, MICROPHONE_RETRY_MS, rate);
  try {
    await listen(rate, send, retry);
    $("problem").hidden = true;
    sound.context.resume();
  } catch (error) {
    $("problem").hidden = false;
    $("problem").textContent = `No microphone: ${error.message}. You can still type.`;
    if (["NotFoundError", "NotReadableError"].includes(error.name)) retry();
  }
}

function caption(id, text, spokenMs = 0) {
  $(id).textContent = text;
  clearTimeout(captionTimers[id]);
  captionTimers[id] = setTimeout(() => ($(id).textContent = ""), spokenMs + CAPTION_MS);
}

function showCaptions(on) {
  $("captions").hidden = !on;
  $("show-captions").ariaPressed = on;
}

function frame() {
  const now = clock() + SCREEN_DELAY_S;
  const { piece, mouth } = speech.current(now);
  if (piece && piece !== captioned) {
    captioned = piece;
    caption("said", piece.text, (piece.end - piece.start) * 1000);
  }
  draw(motion.pose(now, mouth));
  // Only the lips need every frame, and the page shares its cores with the session.
  if (speech.pending) requestAnimationFrame(frame);
  else setTimeout(frame, QUIET_FRAME_MS);
}

$("typing").onsubmit = (event) => {
  event.preventDefault();
  if (send({ type: "typed", text: $("typed").value })) $("typed").value = "";
};
$("show-captions").onclick = () => showCaptions($("captions").hidden);
$("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
addEventListener("click", () => sound?.context.resume().then(claimSound));
addEventListener("keydown", (event) => isPlainKey(event) && { c: $("show-captions"), f: $("full-screen") }[event.key]?.click());
frame();
