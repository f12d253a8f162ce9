import { $, element, isPlainKey } from "/shared/dom.js";
import { showSummary } from "./summary.js";
import { clockText, Timeline } from "./timeline.js";

const visit = JSON.parse($("data").textContent);
const audio = $("audio");
const timeline = new Timeline(visit, embedded("peaks")[0], seek);
let nextFrame;

function embedded(name) {
  return [...document.querySelectorAll(`[data-file=${name}]`)].map(({ textContent }) => {
    const text = atob(textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  });
}

function seek(time) {
  audio.currentTime = Math.min(Math.max(time, 0), visit.duration);
  showTime();
}

function showTime() {
  $("time").value = `${clockText(audio.currentTime)} / ${clockText(visit.duration)}`;
  timeline.follow(audio.currentTime);
  cancelAnimationFrame(nextFrame);
  if (!audio.paused) nextFrame = requestAnimationFrame(showTime);
}

// The sound is unpacked only when someone first plays it.
$("play").onclick = () => {
  if (!audio.src) {
    const { currentTime } = audio;
    audio.src = URL.createObjectURL(new Blob(embedded("sound"), { type: "audio/flac" }));
    audio.currentTime = currentTime;
  }
  audio.paused ? audio.play() : audio.pause();
};
audio.onplay = audio.onpause = () => {
  $("play").textContent = audio.paused ? "Play" : "Pause";
  showTime();
};
for (const button of document.querySelectorAll("[data-export]")) {
  const ending = button.dataset.export;
  button.onclick = () =>
    element("a", { href: URL.createObjectURL(new Blob(embedded(ending))), download: `${visit.name}.${ending}` }).click();
}
addEventListener("keydown", (event) => {
  if (event.key !== " " || !isPlainKey(event) || event.target.matches("button, summary")) return;
  event.preventDefault();
  $("play").click();
});
addEventListener("DOMContentLoaded", () => ($("play").disabled = false));
showSummary(visit, seek);
showTime();
