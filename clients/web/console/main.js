// Shows the page that the address names, once the operator has signed in.

import { byId, h } from "../dom.js";
import { SignedOut, isSignedIn, signIn, signOut } from "./api.js";
import { bookings } from "./bookings.js";
import { dialogue, dialogues } from "./dialogues.js";
import { labelling } from "./labelling.js";
import { overview } from "./overview.js";
import { form, note, section } from "./parts.js";
import { raters } from "./raters.js";
import { sentences } from "./sentences.js";
import { studies } from "./studies.js";

const PAGES = { overview, dialogues, dialogue, bookings, labelling, raters, sentences, studies };
let latest = 0;

function signInPage() {
  const input = h("input", { type: "password", required: true, ariaLabel: "Token", autocomplete: "current-password" });
  const submit = () => (signIn(input.value.trim()), show());
  const where = "The token is in the file console.token in the server's data directory.";
  return [section("Sign in", note(where), form(submit, input, h("button", { className: "primary" }, "Sign in")))];
}

async function show() {
  const [wanted, argument = ""] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(PAGES, wanted) ? wanted : "overview";
  const turn = ++latest;
  byId("problem").hidden = true;
  const content = isSignedIn() ? await PAGES[name](argument) : signInPage();
  if (turn !== latest) return;
  byId("pages").hidden = !isSignedIn();
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash.startsWith(`#${name}`) ? "page" : null;
  }
  byId("page").replaceChildren(...content.filter(Boolean));
}

// Whatever fails, on any page, is shown in one place.
onunhandledrejection = async (event) => {
  event.preventDefault();
  if (event.reason instanceof SignedOut) await leave();
  Object.assign(byId("problem"), { hidden: false, textContent: event.reason.message });
};

const leave = () => (signOut(), show());
byId("sign-out").onclick = leave;
onhashchange = show;
fetch("about").then(async (about) => (byId("bookings").hidden = !(await about.json()).books));
show();
