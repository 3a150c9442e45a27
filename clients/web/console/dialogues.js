// Searching dialogues, and reading one.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { exports, form, linkTo, note, percent, reload, row, section, table, when } from "./parts.js";
import { fullTranscript } from "./transcript.js";

const verdict = (success) => (success == null ? "" : success ? "helped" : "did not help");
const ending = (header) => header.ending?.replace("_", " ") ?? "open";

export async function dialogues(query) {
  const words = new URLSearchParams(query).get("q") ?? "";
  const found = await get(`dialogues?${query}`);
  const go = (more) => (location.hash = `dialogues/${new URLSearchParams({ q: input.value, ...more })}`);
  const input = h("input", { type: "search", value: words, ariaLabel: "Search", placeholder: "Words, or a dialogue, rater, participant or policy" });
  const rows = found.dialogues.map(({ header, opening, success }) => [
    linkTo(header.id, when(header.started)), opening, header.turns, ending(header), header.policy, verdict(success),
  ]);
  return [
    section(
      "Dialogues",
      form(go, input, h("button", { className: "primary" }, "Search")),
      table(["Began", "Opening", "Turns", "Ending", "Policy", "Label"], rows, "Nothing found in this stretch."),
      row(found.older && button("Look further back", () => go({ before: found.older }))),
      exports("labels"),
    ),
  ];
}

export async function dialogue(id) {
  const record = await get(`dialogues/${id}`);
  const { header, ratings, estimate } = record;
  const label = (success) => call("POST", "labels", { dialogue: id, success }).then(reload);
  const given = ratings.map((each) => [each.source, verdict(each.success), each.reason, when(each.time)]);
  return [
    section(
      `Dialogue ${header.id}`,
      note(`${when(header.started)} · ${header.policy} · ${ending(header)} · estimated success ${percent(estimate)} · rater ${header.rater}`),
      fullTranscript(record),
    ),
    section(
      "Labels",
      table(["From", "Verdict", "Why", "When"], given, "None yet."),
      row(button("It helped", () => label(true)), button("It did not", () => label(false)), eraser(header.participant ?? header.rater, header.study)),
    ),
  ];
}

export function eraser(person, study) {
  return button("Delete this person's dialogues", async () => {
    if (!confirm(`Delete every dialogue and label of ${person}${study ? ` in the study ${study}` : ""}? This cannot be undone.`)) return;
    await call("DELETE", `people/${encodeURIComponent(person)}?${new URLSearchParams(study ? { study } : {})}`);
    location.hash.startsWith("#dialogue/") ? (location.hash = "dialogues") : reload();
  });
}
