// The figures, tables and transcript around the timeline.

import { $, element } from "/shared/dom.js";
import { clockText } from "./timeline.js";

const NONE = "\u2013";
const row = (...cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));

function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return sorted.length ? Math.round(low + (high - low) * (place % 1)) : NONE;
}

export function showSummary({ name, duration, events }, seek) {
  const of = (...types) => events.filter(({ type }) => types.includes(type));
  $("name").textContent = name;
  document.title = `${name}: aizuchi report`;
  showFigures(of, duration);
  showLatency(of("latency"));
  showFacts(of);
  $("transcript").append(...transcriptLines(events, seek));
}

function showFigures(of, duration) {
  const pauses = of("pause");
  const misses = pauses.map(({ kept_ms, wanted_ms, extra_ms }) => Math.abs(kept_ms - wanted_ms - extra_ms));
  const figures = {
    Length: clockText(duration),
    Turns: of("turn").length,
    Backchannels: of("backchannel").length,
    Interruptions: of("reply_end").filter(({ interrupted }) => interrupted).length,
    "Median pause, ms": quantile(pauses.map(({ kept_ms }) => kept_ms), 0.5),
    "Worst pause error, ms": quantile(misses, 1),
  };
  $("figures").append(...Object.entries(figures).map(([name, value]) =>
    element("div", { className: "card" }, element("dt", {}, name), element("dd", {}, value))));
}

function showLatency(jobs) {
  $("latency").append(row("", "median", "95%", "worst"));
  for (const stage of new Set(jobs.map((job) => job.stage))) {
    const times = jobs.filter((job) => job.stage === stage).map(({ ms }) => ms);
    $("latency").append(row(stage, ...[0.5, 0.95, 1].map((share) => quantile(times, share))));
  }
}

function showFacts(of) {
  const [{ version, seed, config, weights } = {}] = of("session");
  const [character] = of("character");
  const facts = {
    scenario: of("status")[0]?.scenario || NONE,
    "traits at the start": character?.traits?.map((trait) => trait.toFixed(2)).join(", "),
    seed,
    version,
  };
  $("facts").append(...Object.entries(facts).map(([name, value]) => row(name, value ?? NONE)));
  $("config").textContent = JSON.stringify({ config, weights }, null, 2);
}

// A reply is shown from its clauses, which hold what was really heard even if the recording was cut in the middle.
function transcriptLines(events, seek) {
  const lines = [];
  let reply;
  const add = (className, { start }, text, ...notes) => {
    const note = element("small", {}, [clockText(start), ...notes].filter(Boolean).join(" \u00b7 "));
    lines.push(element("li", { className, onclick: () => seek(start) }, text, className === "backchannel" ? "" : note));
    return lines.at(-1);
  };
  for (const event of events) {
    if (event.type === "turn") add("person", event, event.text);
    if (event.type === "backchannel") {
      if (lines.at(-1)?.className === "backchannel") lines.at(-1).append(` ${event.text}`);
      else add("backchannel", event, event.text);
    }
    if (event.type === "alert") add("alert", event, event.text);
    if (event.type === "health" && !event.ok) add("alert", event, event.detail, event.part);
    if (event.type === "clause") (reply ??= add("robot", event, "")).firstChild.appendData(`${event.text} `);
    if (event.type === "reply_end") {
      if (event.interrupted) reply?.lastChild.append(" \u00b7 interrupted");
      reply = undefined;
    }
  }
  return lines;
}
