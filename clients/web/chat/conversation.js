// The protocol from a person's side. Steps run one at a time, and a lost socket only delays them.

import { Link, Lost, Refusal } from "./link.js";
import { memory } from "./memory.js";

const LONGEST_WAIT = 8000;
const ITEMS_CARRIED = 20;
const MOST_CARRIED = 64;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const offersIn = ({ acts }) =>
  acts
    .filter(({ intent, slot, value, op }) => intent === "inform" && slot === "name" && value && value !== "none" && !op)
    .map(({ domain, slot, value }) => ({ domain, slot, value }));

export class Conversation {
  // The agent's latest turn, and whether its dialogue is over.
  last = null;
  over = false;

  #link = new Link((frame) => this.#ended(frame));
  #steps = Promise.resolve();
  #rater;
  #token;
  #enrolment;
  #show;
  #announced = null;
  #attached = false;
  #endedBy = null;
  #offers = [];

  // `show` has `history`, `reply`, `ended` and `problem`. `enrolment` names a study and participant.
  constructor(show, enrolment) {
    this.#show = show;
    this.#enrolment = enrolment;
    // Participants who take turns at one computer are different raters.
    this.#rater = memory(`rater ${JSON.stringify(enrolment)}`);
    this.#token = memory(`token ${JSON.stringify(enrolment)}`);
  }

  get isReturning() {
    return Boolean(this.#token.get());
  }

  // Resume the browser's last dialogue, or else begin one.
  open() {
    return this.#step(async () => this.last ?? this.#show.reply(await this.#start([])));
  }

  startAfresh() {
    return this.#step(async () => {
      const greeting = await this.#start([]);
      this.#show.history([]);
      this.#show.reply(greeting);
    });
  }

  say(text) {
    let sent = null;
    return this.#step(async () => {
      if (this.over && sent?.dialogue !== this.last.dialogue) {
        await (this.#endedBy === "goodbye" ? this.#start([]) : this.#carryOn());
      }
      if (!this.last) await this.#start([]);
      // Sent again under the same number, a turn that did arrive is not stored twice.
      if (sent?.dialogue !== this.last.dialogue) sent = { ...this.last, turn: this.last.turn + 1 };
      try {
        const reply = await this.#link.request({ type: "user", turn: sent.turn, text }, "system");
        this.#show.reply(this.#note(reply));
      } catch (error) {
        if (!["turn_conflict", "dialogue_ended", "no_dialogue"].includes(error.code)) throw error;
        sent = null;
        await this.#resume({ redraw: true, pending: text });
        throw new Lost();
      }
    });
  }

  end() {
    return this.#step(() => this.over || this.#link.request({ type: "end" }, "ended"));
  }

  rate(token, success) {
    return this.#step(() => this.#link.request({ type: "feedback", token, success }, "saved"));
  }

  #step(work) {
    const result = this.#steps.then(() => this.#persist(work));
    this.#steps = result.catch(() => {});
    return result;
  }

  async #persist(work) {
    for (let wait = 0; ; wait = Math.min(2 * wait + 250, LONGEST_WAIT)) {
      try {
        if (!this.#link.isOpen) {
          this.#attached = false;
          await this.#link.open();
        }
        if (!this.#attached) await this.#resume({ redraw: !this.last });
        const result = await work();
        this.#show.problem(null);
        return result;
      } catch (error) {
        if (error instanceof Refusal && error.code !== "store_failed") {
          this.#show.problem(error.message);
          throw error;
        }
        if (!(error instanceof Lost || error instanceof Refusal)) throw error;
        if (wait) this.#show.problem("The assistant cannot be reached. Trying again…");
        await sleep(wait);
      }
    }
  }

  async #resume({ redraw, pending }) {
    const token = this.last?.token ?? this.#token.get();
    try {
      const frame = token && (await this.#link.request({ type: "resume", token }, "system"));
      if (frame && redraw) {
        this.#announced = null;
        this.#offers = frame.history.flatMap(offersIn);
        this.#show.history(frame.history.slice(0, -1), frame.history.at(-1).user);
        this.#show.reply(this.#note(frame), pending);
      }
    } catch (error) {
      if (error.code !== "bad_token") throw error;
      this.#token.set((this.last = null));
      this.over = false;
    }
    this.#attached = true;
  }

  // Someone who comes back after a pause still wants what they wanted, still means the same item
  // by "it", has seen the others, and may be answering a question about a booking.
  async #carryOn() {
    const distinct = new Map(this.#offers.toReversed().map((item) => [JSON.stringify(item), item]));
    const offers = [...distinct.values()].slice(0, ITEMS_CARRIED).reverse();
    const latest = new Map(offers.map(({ domain, value }) => [domain, value]));
    const items = offers.map((item) => ({ ...item, op: latest.get(item.domain) === item.value ? "=" : "!=" }));
    const asked = this.last.acts.filter(({ intent, slot }) => intent === "offerbook" || (intent === "request" && slot.startsWith("book ")));
    const awaited = asked.map(({ domain, intent, slot }) => ({ domain, slot: "booking", value: slot ?? intent }));
    // The catalogue that comes last is the one that the talk goes on about.
    const topic = this.last.acts.findLast(({ domain }) => domain)?.domain;
    const carried = [...this.last.state, ...items, ...awaited].slice(-MOST_CARRIED);
    await this.#start(carried.toSorted((a, b) => (a.domain === topic) - (b.domain === topic)));
    this.#offers = offers;
  }

  async #start(state) {
    const frame = { type: "start", rater: this.#rater.get(), state, ...this.#enrolment };
    const greeting = await this.#link.request(frame, "system");
    this.#rater.set(greeting.rater);
    this.#offers = [];
    return this.#note(greeting);
  }

  #note(frame) {
    this.#token.set(frame.token);
    this.over = frame.final;
    this.#offers.push(...offersIn(frame));
    return (this.last = frame);
  }

  #ended(frame) {
    if (frame.dialogue !== this.last?.dialogue) return;
    this.over = true;
    this.#endedBy = frame.reason;
    if (this.#announced !== frame.dialogue) this.#show.ended(frame, this.last);
    this.#announced = frame.dialogue;
  }
}
