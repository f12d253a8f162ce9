// Health and alerts. An alert stays until the operator dismisses it.

import { $, element } from "/shared/dom.js";

const MAX_ALERTS = 20;

export function health({ part, ok, detail }) {
  const chip = $(`health-${part}`) ?? $("health").appendChild(element("li", { id: `health-${part}` }));
  const name = part === "recording" ? "disk" : part;
  Object.assign(chip, { className: ok ? "" : "failed", title: detail, textContent: ok ? name : `${name}: ${detail}` });
}

export function alert({ text }) {
  [...$("alerts").children].find((shown) => shown.firstChild.data === text)?.remove();
  const notice = element("li", {}, text, element("button", { onclick: () => notice.remove() }, "Dismiss"));
  $("alerts").prepend(notice);
  $("alerts").children[MAX_ALERTS]?.remove();
}

export { alert as refused };

export function setup() {
  $("health").replaceChildren();
}
