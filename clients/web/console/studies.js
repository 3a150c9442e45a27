// Setting up a study, and reading its results.

import { button, h } from "../dom.js";
import { call, get } from "./api.js";
import { exports, form, note, percent, range, reload, row, section, table } from "./parts.js";

const save = (name, study) => call("PUT", `studies/${encodeURIComponent(name)}`, study).then(reload);
const estimate = (share) => (share ? `${percent(share[0])} (${range(share)})` : "–");

export async function studies() {
  const [all, { versions }] = await Promise.all([get("studies"), get("overview")]);
  const policies = ["handcrafted", ...versions.map((version) => version.name)];
  return [...all.map(results), newStudy(policies, all.map((each) => each.name))];
}

function results({ name, study, began, codes, arms }) {
  const link = new URL(`./?${new URLSearchParams({ study: name, participant: "ID" })}`, location);
  const finished = Object.entries(codes);
  const rows = arms.map((arm) => [arm.policy, arm.finished, estimate(arm.subjective), estimate(arm.objective), arm.turns?.toFixed(1)]);
  const quota = h("input", { type: "number", min: 1, required: true, value: study.quota, ariaLabel: `Quota of ${name}` });
  return section(
    `Study ${name}`,
    note(`${began} began, ${finished.length} of ${study.quota} finished. Send each participant this link, with their id in place of ID.`),
    row(h("code", {}, link.href)),
    table(["Policy", "Finished", "Said it helped (95% interval)", "Task met (95% interval)", "Turns"], rows, "No results yet."),
    h("details", {}, h("summary", {}, "Completion codes"), table(["Participant", "Code"], finished, "None yet.")),
    row(quota, button("Change quota", () => save(name, { ...study, quota: quota.valueAsNumber }))),
    exports(name, { study: name }),
  );
}

function newStudy(policies, taken) {
  const name = h("input", { required: true });
  const consent = h("textarea", { required: true, rows: 4 });
  const quota = h("input", { type: "number", min: 1, value: 50, required: true });
  const boxes = policies.map((value) => h("input", { type: "checkbox", value }));

  async function create() {
    if (taken.includes(name.value)) throw new Error(`There is already a study called ${name.value}.`);
    const arms = boxes.filter((box) => box.checked).map((box) => box.value);
    await save(name.value, { consent: consent.value, quota: quota.valueAsNumber, policies: arms });
  }

  const legend = h("legend", {}, "Policies to compare; with none, the live one");
  const fields = form(
    create,
    h("label", {}, "Name", name),
    h("label", {}, "Consent text", consent),
    h("label", {}, "Participants wanted", quota),
    h("fieldset", {}, legend, boxes.map((box) => h("label", {}, box, ` ${box.value}`))),
    h("button", { className: "primary" }, "Create study"),
  );
  fields.className = "stacked";
  return section("New study", fields);
}
