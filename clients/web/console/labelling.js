// The queue of unlabelled dialogues, those that the estimator is least sure of first.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { note, row, section } from "./parts.js";
import { plainTranscript } from "./transcript.js";

export async function labelling() {
  const queue = await get("queue");
  const shown = h("div");
  let at = 0;
  let busy = false;

  async function move(step, success) {
    if (busy) return;
    busy = true;
    try {
      if (success != null && at < queue.length) await call("POST", "labels", { dialogue: queue[at], success });
      at = Math.min(Math.max(at + step, 0), queue.length);
      const record = at < queue.length && (await get(`dialogues/${queue[at]}`));
      const place = record && note(`${at + 1} of ${queue.length} · ${record.header.ending.replace("_", " ")}`);
      shown.replaceChildren(...(record ? [place, plainTranscript(record)] : [note("Nothing is left to label.")]));
    } finally {
      busy = false;
    }
  }

  const actions = [
    ["y", "Yes", () => move(1, true)],
    ["n", "No", () => move(1, false)],
    ["s", "Skip", () => move(1)],
    ["b", "Back", () => move(-1)],
  ];
  onkeydown = (event) => {
    if (!shown.isConnected || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    actions.find(([key]) => key === event.key.toLowerCase())?.[2]();
  };
  await move(0);
  const buttons = actions.map(([key, label, act]) => button(`${label} (${key.toUpperCase()})`, act));
  return [section("Did the agent help this user?", row(buttons), shown)];
}
