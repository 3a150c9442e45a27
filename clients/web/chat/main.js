// The chat page. With ?study=NAME&participant=ID it runs a study.

import { button, byId, capitalised, h } from "../dom.js";
import { Conversation } from "./conversation.js";
import { memory } from "./memory.js";
import * as view from "./view.js";

// Many people leave without a goodbye, so after an offer this much silence ends the dialogue.
const PAUSE = 45_000;

const query = new URLSearchParams(location.search);
const study = query.get("study");
const enrolment = study ? { study, participant: query.get("participant") } : {};
const code = memory(`code ${JSON.stringify(enrolment)}`);
const input = byId("message");
let about = null;
let pause = null;
let offered = false;

const conversation = new Conversation({ history, reply, ended, problem: view.problem }, enrolment);
// A refusal has already been shown.
const ignore = () => {};

function history(exchanges, unanswered) {
  view.history(exchanges);
  offered = false;
  if (unanswered) view.bubble("user", unanswered);
}

function reply(frame, pending) {
  view.bubble("agent", frame.text);
  view.card(frame.card);
  if (pending) view.bubble("user", pending);
  if (frame.task) view.task(frame.task);
  view.wishes(frame, about);
  view.suggestions(frame.final ? [] : frame.suggestions, say);
  byId("finish").hidden = frame.final || !frame.turn;
  if (parent !== window) parent.postMessage({ dialogue: frame.dialogue }, "*");
  offered ||= Boolean(frame.card);
  watchForPause();
}

function watchForPause() {
  clearTimeout(pause);
  const midBooking = conversation.last?.acts.some(({ intent, slot }) => intent === "request" && slot.startsWith("book "));
  if (offered && !study && !midBooking && !conversation.over) pause = setTimeout(end, PAUSE);
}

function say(text) {
  clearTimeout(pause);
  view.suggestions([], say);
  view.bubble("user", text);
  input.focus();
  conversation.say(text).catch(ignore);
}

function end() {
  conversation.end().catch(ignore);
}

function ended({ ask, reason }, { token, turn }) {
  offered &&= reason !== "goodbye";
  clearTimeout(pause);
  byId("finish").hidden = true;
  const again = () => conversation.startAfresh().then(() => input.focus(), ignore);
  view.suggestions(study || !turn ? [] : ["Start a new chat"], again);
  if (study && turn) byId("composer").hidden = true;
  if (ask || (study && turn)) askForRating(token);
}

function askForRating(token) {
  const answers = [button("Yes", () => rate(true)), button("No", () => rate(false))];
  const panel = view.panel(h("h2", {}, "Did that help?"), ...answers);

  async function rate(success) {
    for (const answer of answers) answer.disabled = true;
    const saved = await conversation.rate(token, success).catch(ignore);
    for (const answer of answers) answer.disabled = false;
    if (!saved) return;
    view.fill(panel, h("p", {}, "Thank you, your answer is saved."));
    if (saved.code) finishStudy(saved.code);
    else input.focus();
  }
}

function finishStudy(completion) {
  code.set(completion);
  view.panel(h("h2", {}, "Your completion code"), h("code", {}, completion));
}

function obtainConsent(text) {
  return new Promise((resolve) => {
    const agree = button("I agree, start", () => resolve(panel.remove()), "primary");
    const words = h("p", { className: "consent" }, text);
    const panel = view.panel(h("h2", {}, "Before you begin"), words, agree);
  });
}

async function begin() {
  const response = await fetch(`about${study ? `?${new URLSearchParams({ study })}` : ""}`);
  about = await response.json();
  if (!response.ok || (study && !enrolment.participant)) {
    return view.problem(about.detail ?? "Your link has no participant id. Please check it.");
  }
  document.title = byId("title").textContent = capitalised(about.title);
  byId("description").textContent = about.description;
  if (code.get()) return finishStudy(code.get());
  if (study && !conversation.isReturning) await obtainConsent(about.consent);
  await conversation.open();
  byId("composer").hidden = Boolean(study) && conversation.over && conversation.last.turn > 0;
  view.scroll();
  input.focus();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) say(input.value.trim());
  input.value = "";
};
input.oninput = watchForPause;
byId("finish").onclick = end;
begin().catch(ignore);
