// Pieces that several pages use.

import { button, h } from "../dom.js";
import { download } from "./api.js";

export const percent = (share) => (share == null ? "–" : `${Math.round(100 * share)}%`);
export const range = ([, low, high]) => `${percent(low)} to ${percent(high)}`;
export const when = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const note = (text) => h("p", { className: "quiet" }, text);
export const row = (...content) => h("div", { className: "row" }, ...content);
export const section = (title, ...content) => h("section", {}, h("h2", {}, title), ...content);
export const linkTo = (dialogue, text) => h("a", { href: `#dialogue/${dialogue}` }, text);

// Draws the current page again, after a change.
export const reload = () => dispatchEvent(new HashChangeEvent("hashchange"));

export function table(headings, rows, ifEmpty) {
  if (!rows.length) return note(ifEmpty);
  const line = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  const body = h("tbody", {}, rows.map((cells) => line("td", cells)));
  return h("table", {}, h("thead", {}, line("th", headings)), body);
}

export function form(submit, ...content) {
  const onsubmit = (event) => (event.preventDefault(), submit());
  return h("form", { onsubmit }, ...content);
}

export function exports(name, query = {}) {
  const formats = [["JSON Lines", "jsonl", "jsonl"], ["CSV", "csv", "csv"], ["ConvLab", "convlab", "json"]];
  return row(
    h("span", { className: "quiet" }, "Export labels"),
    formats.map(([label, format, suffix]) =>
      button(label, () => download({ ...query, format }, `${name}.${suffix}`)),
    ),
  );
}
