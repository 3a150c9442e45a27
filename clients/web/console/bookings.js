// What people have booked, changed and cancelled.

import { button, h } from "../dom.js";
import { get } from "./api.js";
import { linkTo, note, row, section, table, when } from "./parts.js";

export async function bookings(query) {
  const { entries, older } = await get(`bookings?${query}`);
  const seen = new Set();
  const rows = entries.map(({ time, reference, cancelled, catalogue, item, details, dialogue }) => {
    const key = `${catalogue} ${reference}`;
    const status = cancelled ? "cancelled" : seen.has(key) ? "replaced" : "booked";
    seen.add(key);
    const terms = Object.entries(details).map(([name, value]) => `${name}: ${value}`).join(", ");
    return [linkTo(dialogue, when(time)), h("code", {}, reference), catalogue, item, terms, h("span", { className: "tag" }, status)];
  });
  return [
    section(
      "Bookings",
      note("Newest first. A day is as the user gave it, so count it from when it was said. Availability is not checked."),
      table(["When", "Reference", "Catalogue", "Item", "Details", ""], rows, "Nothing has been booked."),
      row(older && button("Look further back", () => (location.hash = `bookings/before=${older}`))),
    ),
  ];
}
