// One dialogue as a table of turns.

import { h } from "../dom.js";
import { percent, table } from "./parts.js";

const item = ({ slot = "", op = "=", value }) => (value == null ? slot : `${slot}${op}${value}`);
const within = ({ domain }) => (domain ? `${domain}.` : "");
const written = (acts) => acts.map((act) => `${within(act)}${act.intent}(${item(act)})`).join(" ");
const lines = (texts) => h("div", {}, texts.map((text) => h("p", {}, h("code", {}, text))));

// What was said and no more, so that a labeller is not led by the agent's own view.
export function plainTranscript({ turns }) {
  const rows = turns.map((turn, at) => [at + 1, turn.text ?? written(turn.heard[0].acts), turn.reply]);
  return table(["Turn", "User", "Agent"], rows, "Nothing was said.");
}

export function fullTranscript({ turns, beliefs, rewards }) {
  const rows = turns.map((turn, at) => {
    const heard = turn.heard.slice(0, 3).map(({ acts, confidence }) => `${written(acts)} ${percent(confidence)}`);
    const picks = turn.picks.map(({ action, probability, explored }) =>
      [action.kind, action.slot, percent(probability), explored && "(explored)"].filter(Boolean).join(" "),
    );
    const believed = beliefs[at].map(({ acts, probability }) => `${within(acts[0])}${acts.map(item).join(", ")} ${percent(probability)}`);
    const terms = Object.entries(rewards ?? {}).filter(([, values]) => values[at]);
    return [
      at + 1,
      h("div", {}, h("p", {}, turn.text), lines(heard)),
      lines(believed),
      h("div", {}, h("p", {}, turn.reply), lines(picks)),
      lines(terms.map(([name, values]) => `${name} ${values[at]}`)),
    ];
  });
  return table(["Turn", "User", "Belief", "Agent", "Reward when first learned"], rows, "Nothing was said.");
}
