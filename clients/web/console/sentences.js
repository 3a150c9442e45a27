// Sentences that were not understood, and the examples made of them.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { form, linkTo, note, reload, section, table } from "./parts.js";

const teach = (text, meaning) => call("PUT", "sentences", { text, meaning }).then(reload);

export async function sentences() {
  const { missed, examples, slots, several } = await get("sentences");
  const lead = several ? `${Object.keys(slots)[0]}: ` : "";
  const columns = Object.entries(slots).map(([name, all]) => `The columns${several ? ` of ${name}` : ""} are ${all.join(", ")}.`);
  const open = missed.map(({ text, times, dialogue }) => {
    const input = h("input", { required: true, ariaLabel: `Meaning of ${text}`, placeholder: `${lead}inform(column=value)` });
    return [linkTo(dialogue, text), times, form(() => teach(text, input.value), input, h("button", {}, "Teach"))];
  });
  const taught = examples.map(([text, meaning]) => [text, h("code", {}, meaning), button("Remove", () => teach(text, null))]);
  return [
    section(
      "Not understood",
      note(`Write a meaning as inform(column=value), request(column), reqalts() or bye()${several ? ", after its catalogue's name and a colon" : ""}. ${columns.join(" ")}`),
      table(["Sentence", "Times", "Meaning"], open, "Everything was understood lately."),
    ),
    section("Examples", table(["Sentence", "Meaning", ""], taught, "None yet.")),
  ];
}
