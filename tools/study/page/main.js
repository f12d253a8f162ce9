import { $, element } from "/shared/dom.js";
import { connect } from "/shared/link.js";

const VIEWS = ["welcome", "trial", "finished"];
let shown;

const tell = (type, fields) => send({ type, key: localStorage.getItem("listener"), ...fields });
const send = connect({
  online: () => tell("resume"),
  any({ type, text }) {
    $("problem").hidden = type !== "problem";
    $("problem").textContent = text;
    if (VIEWS.includes(type)) for (const view of VIEWS) $(view).hidden = view !== type;
    if (type !== "trial") document.querySelectorAll("audio").forEach((audio) => audio.pause());
  },
  welcome({ count, full }) {
    $("length").textContent = full ? "This study is full." : `Pages to fill in: ${count}`;
    $("start").disabled = full;
  },
  trial(trial) {
    localStorage.setItem("listener", trial.key);
    // After a lost connection the same trial comes again, and what was ticked stays.
    if (shown?.key !== trial.key || shown.index !== trial.index) showTrial((shown = trial));
  },
});

function showTrial({ instruction, index, count, samples, questions, points: [low, high], ends }) {
  const paired = samples.length > 1;
  $("instruction").textContent = instruction;
  $("place").textContent = `${index + 1} of ${count}`;
  $("progress").value = index / count;
  $("samples").replaceChildren(...samples.map((sample, place) => sampleCard(sample, paired && ends[place])));
  const values = Array.from({ length: high - low + 1 }, (_, step) => low + step);
  const legend = element("div", { className: "points faint" }, ...ends.map((end) => element("span", {}, end)));
  $("questions").replaceChildren(
    paired ? "" : element("div", { className: "question" }, legend),
    ...questions.map((question, name) => questionRow(question, name, values, paired ? ends : values)),
  );
  scrollTo(0, 0);
  update();
}

function sampleCard({ audio, lines }, title) {
  const card = element("section", { className: "card" }, title ? element("h2", {}, title) : "");
  if (audio) {
    card.append(element("audio", { src: `audio/${audio}`, controls: true, onplay: playAlone, onended: heard }));
    return card;
  }
  const bubbles = lines.map((line, place) => {
    const speaker = (lines.length - place) % 2 ? "robot" : "person";
    return element("li", { className: speaker }, element("small", {}, speaker), line);
  });
  card.append(element("ol", { className: "talk" }, ...bubbles));
  return card;
}

function questionRow(question, name, values, labels) {
  const points = values.map((value, place) =>
    element("label", {}, element("input", { type: "radio", name, value }), labels[place]));
  const group = element("div", { className: "points", role: "radiogroup", ariaLabel: question }, ...points);
  return element("div", { className: "question" }, element("p", {}, question), group);
}

function playAlone({ target }) {
  for (const audio of document.querySelectorAll("audio")) if (audio !== target) audio.pause();
}

function heard({ target }) {
  target.dataset.heard = "";
  update();
}

const answers = () => [...new FormData($("trial")).values()].map(Number);

function update() {
  const unheard = document.querySelector("audio:not([data-heard])");
  const unanswered = answers().length < shown.questions.length;
  $("waiting").textContent = unheard ? "Listen to the end first." : unanswered ? "Answer each line." : "";
  $("next").disabled = Boolean(unheard || unanswered);
}

$("start").onclick = () => {
  $("start").disabled = tell("start");
};
$("again").onclick = () => {
  localStorage.removeItem("listener");
  tell("resume");
};
$("trial").onchange = update;
$("trial").onsubmit = (event) => {
  event.preventDefault();
  tell("answer", { index: shown.index, values: answers() });
};
