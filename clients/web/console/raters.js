// Who rates, how far they can be believed, and whose labels do not count.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { eraser } from "./dialogues.js";
import { note, percent, reload, section, table } from "./parts.js";

export async function raters() {
  const rows = (await get("raters")).map(({ rater, ratings, positive, checked, agreed, reliability, excluded }) => {
    const toggle = () => call("PUT", "raters", { rater, excluded: !excluded }).then(reload);
    return [
      h("a", { href: `#dialogues/${new URLSearchParams({ q: rater })}` }, rater),
      ratings,
      percent(ratings ? positive / ratings : null),
      checked ? `${agreed} of ${checked}` : "–",
      excluded ? h("span", { className: "tag" }, "excluded") : percent(reliability),
      h("span", {}, button(excluded ? "Readmit" : "Exclude", toggle), eraser(rater)),
    ];
  });
  const headings = ["Rater", "Ratings", "Said yes", "Agreed with you", "Reliability", ""];
  const advice = "Reliability is the learner's estimate that a rater is as truthful as most. An excluded rater's labels are kept but not learned from.";
  return [section("Raters", note(advice), table(headings, rows, "Nobody has rated yet."))];
}
