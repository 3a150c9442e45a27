// What the chat shows. It knows nothing of the socket.

import { button, byId, capitalised, h } from "../dom.js";

const log = byId("log");
const OPS = { "!=": "not ", "<=": "up to ", ">=": "at least " };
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
  if (!item || item.title === lastCard) return;
  lastCard = item.title;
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

export function wishes(state, labels) {
  const bySlot = Map.groupBy(state.filter(({ value }) => value !== "dontcare"), ({ slot }) => slot);
  const tags = [...bySlot].map(([slot, parts]) => {
    const values = parts.map(({ op, value }) => (OPS[op] ?? "") + value).join(", ");
    return h("span", { className: "tag" }, `${capitalised(labels[slot] ?? slot)}: ${values}`);
  });
  const lead = h("span", { className: "quiet" }, "Looking for");
  byId("wishes").replaceChildren(...(tags.length ? [lead, ...tags] : []));
}

export function task(steps) {
  byId("task").hidden = false;
  const all = [...steps, "Then say goodbye, and tell us whether it helped."];
  byId("task").lastChild.replaceChildren(...all.map((step) => h("li", {}, step)));
}

export function problem(message) {
  Object.assign(byId("problem"), { hidden: !message, textContent: message ?? "" });
}
