// What the chat shows. It knows nothing of the socket.

import { button, byId, capitalised, h } from "../dom.js";

const log = byId("log");
const OPS = { "!=": "not ", "<=": "up to ", ">=": "at least " };
const DETAILS = { "book day": "day", "book time": "time", "book stay": "nights", "book people": "people", ref: "reference" };
let lastCard = null;

function add(element) {
  log.append(element);
  scroll();
  return element;
}

// To the end, but never so far that a tall card pushes its reply out of sight.
export function scroll() {
  const last = log.lastElementChild;
  log.scrollTop = last?.matches(".card") ? last.previousSibling.offsetTop - 8 : log.scrollHeight;
}

export function bubble(who, text) {
  const speaker = h("span", { className: "unseen" }, who === "user" ? "You: " : "Assistant: ");
  return add(h("p", { className: who }, speaker, text));
}

export function card(item) {
  if (!item || JSON.stringify(item) === lastCard) return;
  lastCard = JSON.stringify(item);
  const facts = item.facts.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  add(h("article", { className: "card" }, h("h2", {}, item.title), h("dl", {}, facts)));
}

export function history(exchanges) {
  log.replaceChildren();
  lastCard = null;
  for (const { user, text } of exchanges) {
    if (user) bubble("user", user);
    bubble("agent", text);
  }
}

export const panel = (...content) => add(h("section", { className: "panel" }, ...content));

export function fill(section, ...content) {
  section.replaceChildren(...content);
  scroll();
}

export function suggestions(texts, choose) {
  byId("suggestions").replaceChildren(...texts.map((text) => button(text, () => choose(text))));
  scroll();
}

// With several catalogues, only the wishes for the one that is being talked about.
export function wishes({ state, acts }, { labels, units, times }) {
  const domain = acts.findLast((act) => act.domain)?.domain;
  const shown = state.filter((wish) => wish.domain === domain && wish.value !== "dontcare");
  const tags = [...Map.groupBy(shown, ({ slot }) => slot)].map(([slot, parts]) => {
    const [before, after] = units[domain][slot] ?? ["", ""];
    const written = times.includes(slot) ? asTime : ({ op, value }) => (OPS[op] ?? "") + before + value + after;
    const label = labels[domain][slot] ?? DETAILS[slot] ?? slot;
    return h("span", { className: "tag" }, `${capitalised(label)}: ${parts.map(written).join(", ")}`);
  });
  const lead = Object.keys(labels).length > 1 ? capitalised(domain ?? "") : "Looking for";
  byId("wishes").replaceChildren(...(tags.length ? [h("span", { className: "quiet" }, lead), ...tags] : []));
}

// As an amount, 09:45 is 9.45.
function asTime({ op, value }) {
  const time = isNaN(value) ? value : Number(value).toFixed(2).replace(".", ":");
  return time + ({ "<=": " or earlier", ">=": " or later" }[op] ?? "");
}

export function task(steps) {
  byId("task").hidden = false;
  const all = [...steps, "Then say goodbye, and tell us whether it helped."];
  byId("task").lastChild.replaceChildren(...all.map((step) => h("li", {}, step)));
}

export function problem(message) {
  Object.assign(byId("problem"), { hidden: !message, textContent: message ?? "" });
}
