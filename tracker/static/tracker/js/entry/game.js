// <game-entry>: knows which game is being entered and who sits where, and moves on to the next
// one even when the last could not be sent. Each depth is a Panel inside it.

import * as outbox from "../outbox.js";
import { afterLosing, badgeOf } from "./people.js";

const WAIT_MS = 4_000; // for the server's answer, before going on without it

export const fill = (phrase, words) => phrase.replace(/{(\w+)}/g, (_, name) => words[name]);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The seats in the order of the pad's columns, which stays while the deal passes on.
export const inColumns = (seating) => [...seating.keys()].sort((a, b) => seating[a] - seating[b]);

// A page serves for any game with as many seats and the same rules as the one it was drawn for.
const shapeOf = (lineup) => `${lineup?.seating.length} ${lineup?.rules}`;

class GameEntry extends HTMLElement {
  connectedCallback() {
    this.listening = new AbortController();
    const on = (target, name, act) =>
      target.addEventListener(name, act, { signal: this.listening.signal });
    this.state = JSON.parse(this.dataset.state);
    this.facts = JSON.parse(this.dataset.facts ?? this.dataset.values ?? "null");
    this.number = this.firstUnentered(Number(this.dataset.number));
    this.drawnFor = this.lineup(Number(this.dataset.number));
    this.shape = shapeOf(this.drawnFor);
    this.depth = this.dataset.depth ?? "totals";

    on(this, "click", (event) => {
      if (!event.target.dataset.opens) return;
      event.preventDefault();
      this.open(event.target.dataset.opens);
    });
    on(this, "news", ({ detail }) => this.learn(detail));
    on(outbox.changes, "stored", ({ detail }) => this.afterStoring(detail.answer.state));
    on(outbox.changes, "discarded", ({ detail }) => this.afterDiscarding(detail));
    on(outbox.changes, "change", () => this.panels.forEach((panel) => panel.showSync?.()));
    queueMicrotask(() => {
      // After a redraw has put back the form that was in use.
      if (this.isPad && this.panels.some((panel) => panel.held)) this.depth = "totals";
      this.show();
    });
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  get isPad() {
    return !this.dataset.facts;
  }

  get panels() {
    return [...this.querySelectorAll("[data-depth]")].filter((panel) => panel.isReady);
  }

  get unsent() {
    return outbox.entries(this.state.match);
  }

  firstUnentered(number) {
    const isEntered =
      this.unsent.some((entry) => entry.isFinal && entry.number === number) ||
      (this.isPad && this.state.entered.includes(number));
    return isEntered ? this.firstUnentered(number + 1) : number;
  }

  // Null if the match has no such game to enter.
  lineup(number) {
    const { games, upcoming, next, last } = this.state;
    if (games[number]) return games[number];
    if (!next || number < next || number > (last ?? Infinity)) return null;
    if (number === next || !this.state.goesByResult) return upcoming[(number - next) % upcoming.length];
    const before = this.unsentResult(number - 1);
    return before?.loser === undefined ? null : afterLosing(before.lineup, before.loser);
  }

  unsentResult(number) {
    return this.unsent.findLast((entry) => entry.isFinal && entry.number === number);
  }

  badge(position) {
    return badgeOf(this.state, position);
  }

  // Only the server works out nets, so with no connection the table says who sits out.
  askWhoLost() {
    const isOpen = !this.game && this.state.goesByResult && this.number <= (this.state.last ?? Infinity);
    const entry = isOpen ? this.unsentResult(this.number - 1) : null;
    const isAsked = Boolean(entry?.lineup?.waiting?.length);
    const question = this.querySelector("[data-part=who-lost]");
    question.hidden = !isAsked;
    const answer = (loser) => {
      outbox.update(entry, { loser });
      this.show();
    };
    const buttons = (isAsked ? entry.lineup.seating : []).map((one) =>
      element("button", { type: "button", onclick: () => answer(one) }, this.badge(one), this.state.names[one]),
    );
    question.lastElementChild.replaceChildren(...buttons);
    return isAsked;
  }

  // A game that is begun keeps the seats it began with, whatever another phone does meanwhile.
  current() {
    const held = this.isPad && this.panels.find((panel) => panel.held)?.held;
    if (held) {
      this.number = held.number;
      const waiting = this.lineup(held.number)?.waiting ?? [];
      return { ...held, waiting, names: held.seating.map((position) => this.state.names[position]) };
    }
    const begun = this.unsent.find((entry) => entry.number === this.number);
    const shown = this.game?.number === this.number ? this.game : null;
    const lineup = begun?.lineup ?? this.lineup(this.number) ?? shown;
    const rules = begun ? this.drawnFor?.rules : lineup?.rules;
    if (!lineup || shapeOf({ ...lineup, rules }) !== this.shape) return shown;
    const { seating, dealer, waiting = [] } = lineup;
    const names = seating.map((position) => this.state.names[position]);
    return { number: this.number, seating, dealer, waiting, names };
  }

  url(depth) {
    return depth === "totals" ? this.dataset.pad : `${this.dataset.pad}${depth}/${this.number}/`;
  }

  show() {
    const game = (this.game = this.current());
    this.querySelector("[data-part=game]").hidden = !game;
    this.querySelector("[data-part=no-game]").hidden = this.askWhoLost() || Boolean(game);
    if (!game) return;
    this.warnOfNewSeats(game);
    const waiting = game.waiting.map((position) => this.state.names[position]);
    for (const text of this.querySelectorAll("[data-says]")) {
      if (text.dataset.says === "waiting" && !waiting.length) continue;
      const words = {
        number: game.number,
        dealer: element("b", {}, game.names[game.dealer]),
        leader: element("b", {}, game.names[0]),
        names: waiting.join(this.dataset.comma),
        next: element("b", {}, waiting[0]),
      };
      const phrase = text.dataset.says === "seats" && game.dealer === 0 ? "both" : text.dataset.says;
      const pieces = this.dataset[phrase].split(/{(\w+)}/);
      text.replaceChildren(...pieces.map((piece, at) => (at % 2 ? words[piece] : piece)));
      text.normalize();
    }
    for (const link of this.querySelectorAll("[data-leads-to]")) {
      if (link.pathname === this.url(link.dataset.leadsTo)) continue;
      link.href = this.url(link.dataset.leadsTo);
      htmx.process(link);
    }
    for (const tab of this.querySelectorAll("[data-opens]")) {
      tab.ariaPressed = tab.dataset.opens === this.depth;
    }
    for (const panel of this.panels) {
      const wasHidden = panel.hidden;
      panel.hidden = panel.dataset.depth !== this.depth;
      panel.show(game);
      if (wasHidden && !panel.hidden) requestAnimationFrame(() => panel.opened?.());
    }
  }

  // At a tournament's table, scores that are half typed may be for people who have been moved.
  warnOfNewSeats({ number, seating }) {
    const warning = this.querySelector("[data-part=new-seats]");
    if (!warning) return;
    const isTyping = this.depth === "totals" && this.panels.some((panel) => panel.held);
    warning.hidden = !isTyping || `${this.lineup(number)?.seating ?? seating}` === `${seating}`;
    this.querySelector("[data-says=seats]").hidden = !warning.hidden;
  }

  open(depth) {
    this.depth = depth;
    this.show();
    if (depth !== "totals" && this.game && !this.isPad) history.replaceState(history.state, "", this.url(depth));
  }

  learn(state) {
    if (state.match !== this.state.match || state.version <= this.state.version) return;
    this.state = state;
    const lineup = this.lineup(this.number);
    const isOtherGame = lineup && shapeOf(lineup) !== this.shape;
    if (isOtherGame && !this.isPad && !this.unsent.length) location.reload();
    else this.show();
  }

  afterStoring(state) {
    this.learn(state);
    const isAllDone = state.match === this.state.match && !this.game && !this.unsent.length;
    if (isAllDone && !this.isPad) location.assign(this.dataset.pad);
  }

  afterDiscarding({ match, number }) {
    if (match !== this.state.match) return;
    if (this.lineup(number) && !this.panels.some((panel) => panel.isBegun)) this.number = number;
    this.open(this.depth);
  }

  // An entry for the outbox, for the game that is shown.
  entry(depth, fields, summary) {
    const { seating, dealer, waiting } = this.game;
    const rules = this.drawnFor?.rules ?? "";
    const number = Number(fields.number ?? this.game.number);
    return {
      match: this.state.match,
      number,
      depth,
      lineup: { seating, dealer, waiting, rules },
      url: this.url(depth),
      page: this.dataset.pad,
      title: `${fill(this.dataset.title, { number })} · ${this.dataset.match}`,
      summary,
      isFinal: true,
      fields: { number, seating: seating.join(" "), rules, ...fields },
    };
  }

  // After a whole game was put in the outbox: to the pad if it gets through, else to the next game.
  async moveOn(entry) {
    const isStuck = this.unsent.some((other) => other.hasFailed || other.refusal);
    const sent = outbox.flush();
    if ((!this.isPad || entry.depth === "piles") && !isStuck) {
      this.inert = true;
      this.dataset.holdRedraws = ""; // or the next game would show, and take taps, until the reload
      await Promise.race([sent, new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
      if (!this.unsent.length) return location.assign(this.dataset.pad);
      this.inert = false;
      delete this.dataset.holdRedraws;
    }
    outbox.update(entry, { hasFailed: true });
    document.getElementById("trouble").hidden = true; // it would cover “Not sent”
    this.number = this.firstUnentered(Math.max(entry.number + 1, this.state.next ?? 0));
    this.open(this.depth);
    scrollTo(0, 0);
  }
}

export class Panel extends HTMLElement {
  connectedCallback() {
    if (this.isReady) return;
    this.isReady = true;
    this.setUp();
    queueMicrotask(() => this.host?.show()); // a redraw may have kept its twin instead
  }

  get host() {
    return this.closest("game-entry");
  }

  part(name) {
    return this.querySelector(`[data-part=${name}]`);
  }

  say(phrase, words = {}) {
    return fill(this.dataset[phrase], words);
  }

  card(code) {
    const drawn = this.host.querySelector("template[data-part=cards]").content;
    return drawn.querySelector(`[data-card="${code}"]`).cloneNode(true);
  }

  // Where this game's unfinished work is kept on this phone.
  get draftName() {
    return `draft:${this.host.state.match}:${this.game.number}:${this.dataset.depth}`;
  }

  summary(scores) {
    const { names, seating } = this.host.game;
    return inColumns(seating).map((seat) => `${names[seat]} ${scores[seat]}`).join(", ");
  }
}

customElements.define("game-entry", GameEntry);

// The live region of an entry page holds only data, so that a redraw never disturbs the scorer.
customElements.define(
  "match-news",
  class extends HTMLElement {
    connectedCallback() {
      const detail = JSON.parse(this.dataset.state);
      queueMicrotask(() => this.dispatchEvent(new CustomEvent("news", { detail, bubbles: true })));
    }
  },
);
