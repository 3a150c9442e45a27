// How learning is going, and the controls over it.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { note, percent, range, reload, row, section, table, when } from "./parts.js";
import { band, plot } from "./plots.js";

const DISSENT =
  "Nearly all ratings now say no to dialogues that did what was asked. People may want something " +
  "else, or the ratings may be hostile. Read some dialogues, and freeze the policy if in doubt.";

const GUIDE_LINE = { mode: "lines", line: { dash: "dot", color: "#888", width: 1 } };
// An axis of whole numbers from zero.
const counting = (most) => ({ rangemode: "tozero", dtick: most >= 8 ? undefined : 1 });

const hold = (change) => call("PATCH", "controls", change).then(reload);
const rollBack = (version) => call("POST", "rollback", { version }).then(reload);

export async function overview() {
  const state = await get("overview");
  const news = state.log.toReversed().map(([time, text]) => [when(time), text]);
  return [
    state.halted && haltNotice(state),
    state.dissent && h("p", { className: "alert", role: "alert" }, DISSENT),
    h("div", { className: "tiles" }, tiles(state)),
    h("div", { className: "plots" }, plots(state)),
    versions(state),
    section("The learner's log", h("div", { className: "scroll" }, table(["When", "What"], news, "Empty."))),
  ];
}

function haltNotice({ halted, live }) {
  const advice = "Exclude bad raters or correct their labels, then resume or roll back.";
  const resume = button("Resume learning", () => rollBack(live));
  return h("p", { className: "alert", role: "alert" }, `Learning has halted. ${halted} ${advice} `, resume);
}

function tiles({ points, totals, rated, live, trial, scope }) {
  const tile = (title, figure, detail) => section(title, h("strong", {}, figure), note(detail));
  const success = points.at(-1)?.success;
  return [
    tile("Estimated success", percent(success?.[0]), success ? `95% interval ${range(success)}` : "The learner has no estimate yet"),
    tile("Users asked", percent(totals.dialogues ? totals.questions / totals.dialogues : null), `${totals.questions} of the latest ${totals.dialogues}`),
    tile("Said that it helped", percent(rated?.[0]), rated ? `${totals.ratings} ratings, 95% interval ${range(rated)}` : "No ratings yet"),
    tile(`Policy for ${scope}`, live, trial ? `${trial} is on trial` : "No version on trial"),
  ];
}

function plots({ points, asked, calibration, versions, baseline }) {
  const x = points.map((point) => point.dialogues);
  const overDialogues = { title: { text: "Dialogues learned from" }, ...counting(x.at(-1)) };
  const names = Object.keys(points.at(-1)?.terms ?? {});
  const terms = names.map((name) => ({ name, x, y: points.map((point) => point.terms[name]) }));
  let count = 0;
  const questions = { x: asked.map((_, at) => at + 1), y: asked.map((was) => (count += was)) };
  const [expected, observed, sizes] = [0, 1, 2].map((at) => calibration.map((bin) => bin[at]));
  const bins = { x: expected, y: observed, text: sizes.map((size) => `${size} ratings`), mode: "markers", marker: { size: 11 } };
  const diagonal = { x: [0, 1], y: [0, 1], ...GUIDE_LINE };
  const gated = versions.filter((version) => version.simulated != null).toReversed();
  const scores = { x: gated.map((each) => each.dialogues), y: gated.map((each) => each.simulated), text: gated.map((each) => each.name), mode: "markers", cliponaxis: false };
  const handcrafted = { x: [0, Math.max(1, ...scores.x)], y: [baseline, baseline], text: "handcrafted", ...GUIDE_LINE };
  return [
    plot("Estimated success, with its 95% interval", band(x, points.map((point) => point.success)), overDialogues),
    plot("Questions asked", [questions], { title: { text: "Latest dialogues" }, ...counting(asked.length) }, counting(count)),
    plot("Reward terms per dialogue", terms, overDialogues, {}),
    plot("Calibration: share of yes answers", [bins, diagonal], { title: { text: "Share forecast" }, tickformat: ".0%" }),
    plot("Each version's simulated success (dotted: handcrafted)", [scores, handcrafted], overDialogues),
  ];
}

function versions({ versions, live, trial, pinned, frozen, learns, baseline, held }) {
  const lines = [...versions, { name: "handcrafted", simulated: baseline }].map(({ name, created, dialogues, simulated }) => {
    const status = name === pinned ? "pinned" : name === live ? "live" : name === trial ? "on trial" : null;
    const pin = name === pinned ? button("Unpin", () => hold({ pinned: null })) : button("Pin", () => hold({ pinned: name }));
    const back = () => confirm(`Serve ${name}, and learn on from there?`) && rollBack(name);
    const actions = h("span", {}, pin, name !== live && button("Roll back", back));
    const [chats, turns] = held[name] ?? [];
    return [name, status && h("span", { className: "tag" }, status), created && when(created), dialogues, percent(simulated), chats, turns?.toFixed(1), actions];
  });
  const headings = ["Version", "", "Made", "Learned from", "Simulated success", "Recent chats", "Turns a chat", ""];
  const advice = learns ? "While frozen or pinned, no new version is served and nothing is explored." : "This server was started not to learn.";
  return section(
    "Policy versions",
    row(learns && button(frozen ? "Unfreeze" : "Freeze", () => hold({ frozen: !frozen })), h("span", { className: "quiet" }, advice)),
    h("div", { className: "scroll" }, table(headings, lines)),
  );
}
