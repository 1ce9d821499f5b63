// <plays-entry>: what the scorer's taps and keys do to the record. board.js draws it.

import * as outbox from "../outbox.js";
import { Board } from "./board.js";
import { agree, follow, optionsFor, wholeOf } from "./table.js";

const NOTHING = { layout: [], turns: [] };

class PlaysEntry extends Board {
  setUp() {
    this.onclick = ({ target }) => {
      const button = target.closest("[data-act]");
      if (!button) return;
      this[button.dataset.act](button.value);
      this.readTyping();
    };
    this.typing = this.querySelector("input");
    this.typing.oninput = (event) => event.isComposing || this.readTyping();
    this.typing.onkeydown = (event) => {
      if (event.key === "Enter") this.readTyping(" ");
      if (event.key === "Backspace" && !this.typing.value && !event.repeat) this.undo();
    };
  }

  get isBegun() {
    return this.draft?.layout.length > 0;
  }

  get facts() {
    return this.host.facts;
  }

  get stored() {
    return this.host.state.games[this.game.number];
  }

  get unsent() {
    return this.host.unsent.filter(
      ({ number, depth }) => number === this.game.number && depth === "plays",
    );
  }

  // Starts from what is unsent, else from what is stored, which another phone may have added to.
  show(game) {
    const isNew = game.number !== this.game?.number;
    this.game = game;
    const unsent = this.unsent.at(-1);
    const isHandedIn = !isNew && !this.stored && game.number < (this.host.state.next ?? Infinity);
    const fallback = isHandedIn ? this.sent : NOTHING;
    const latest = unsent
      ? JSON.parse(unsent.fields.progress)
      : (this.stored?.progress ?? fallback);
    if (isNew || !agree(latest, this.sent)) {
      const kept = outbox.recall(this.draftName);
      this.sent = latest;
      this.draft = structuredClone(
        kept && agree(wholeOf(this.facts, kept), latest) ? kept : latest,
      );
      this.close();
    } else this.draw();
  }

  opened() {
    this.bringIntoView();
    if (matchMedia("(pointer: fine)").matches) this.typing.focus({ preventScroll: true });
  }

  // The place that the next card goes to: the one being corrected, or else the next play.
  get place() {
    if (!this.editing) return this.now.next;
    const { index, part } = this.editing;
    if (part === "layout")
      return { index, part, seen: this.draft.layout.filter((_, at) => at !== index) };
    return this.now.plays.find((play) => play.index === index && play.part === part);
  }

  draw() {
    this.now = follow(this.facts, this.game, this.draft);
    super.draw();
  }

  pick(card) {
    const { part, table } = this.place;
    const options =
      part === "layout" ? [[]] : optionsFor(this.facts, card, table, this.draft.layout);
    this.choosing = options.length > 1 ? { card, options: options.flat() } : null;
    if (this.choosing) this.draw();
    else this.put([card, ...options[0]]);
  }

  choose(captured) {
    this.put([this.choosing.card, captured]);
  }

  skip() {
    this.put(null);
  }

  put(play) {
    const { index, part } = this.place;
    if (part === "layout") {
      [this.draft.layout[index]] = play;
      this.editing = null;
    } else (this.draft.turns[index] ??= {})[part] = play;
    this.choosing = this.isRepicking = null;
    this.changed();
  }

  seat(chosen) {
    const { index, due } = this.place;
    const turn = (this.draft.turns[index] ??= {});
    if (Number(chosen) === due) delete turn.seat;
    else turn.seat = Number(chosen);
    this.changed();
  }

  undo() {
    const { layout, turns } = this.draft;
    const turn = turns.at(-1);
    if (this.choosing || this.editing) return this.close();
    if (!turn) layout.pop();
    else if (turn.stock !== undefined) delete turn.stock;
    else turns.pop();
    this.changed();
  }

  edit(where) {
    const [part, index] = where.split(" ");
    this.close({ part, index: Number(index) });
    this.bringIntoView();
  }

  editLatest() {
    const { part, index } = this.now.plays.at(-1);
    this.edit(`${part} ${index}`);
  }

  repick() {
    this.isRepicking = true;
    this.draw();
  }

  refit() {
    this.pick(this.place.play[0]);
  }

  toggle(captured) {
    const [card, ...captures] = this.place.play;
    const others = captures.filter((other) => other !== captured);
    this.put([card, ...others, ...(captures.includes(captured) ? [] : [captured])]);
  }

  close(editing) {
    this.editing = editing || null;
    this.choosing = this.isRepicking = null;
    this.part("mishaps").open = false;
    this.draw();
  }

  changed() {
    const whole = wholeOf(this.facts, this.draft);
    const wasAway = this.part("mishaps").open;
    outbox.remember(this.draftName, agree(whole, this.draft) ? null : this.draft);
    this.part("mishaps").open = false;
    this.draw();
    if (wasAway) this.bringIntoView();
    if (agree(whole, this.sent)) return;
    this.queue(whole, false);
    outbox.flush();
  }

  // An entry that the server may have got must go again as it was. Any other is brought up to date.
  queue(progress, isFinal) {
    const last = this.unsent.at(-1);
    const outdated = last && (!last.wasTried || last.refusal) ? last : null;
    const fields = {
      progress: JSON.stringify(progress),
      seen: outdated?.fields.seen ?? JSON.stringify(this.sent),
      finish: isFinal ? "1" : "",
    };
    const summary = isFinal
      ? this.summary(this.now.scores)
      : this.say("summary", { count: progress.turns.length });
    const entry = { ...this.host.entry("plays", fields, summary), isFinal };
    if (!isFinal) Object.assign(entry, { page: entry.url, refusal: outdated?.refusal });
    this.sent = structuredClone(progress);
    return outbox.add(entry, outdated);
  }

  finish() {
    this.host.moveOn(this.queue(wholeOf(this.facts, this.draft), true));
  }

  // Takes each card as soon as it is typed. What cannot be taken yet stays in the box.
  readTyping(ending = "") {
    const text = (this.typing.value + ending).normalize("NFKC").toUpperCase();
    const words = text.split(/[\s,;/X×\ufe0f]+/).filter(Boolean);
    const count = words.length;
    let error = "";
    while (words.length && this.place) {
      const cards = words.map((word) => this.spelt(word));
      const chosen = cards.findIndex((card) => this.choosing?.options.includes(card));
      const [card] = cards;
      if (chosen >= 0) this.choose(cards[chosen]);
      else if (card && this.choosing) break;
      else if (card && !this.place.seen.includes(card)) this.pick(card);
      else if (words[0] === "-" && this.place.part !== "layout" && !this.choosing) this.skip();
      else if (!this.now.plays.at(-1)?.play?.slice(1).includes(card)) {
        // else a capture, spelt out
        const isFinished = words.length > 1 || /\s$/.test(text);
        if (card) error = this.say("seen", { card: this.facts.cards[card].label });
        else if (isFinished) error = this.say("notACard", { word: words[0] });
        break;
      }
      words.splice(Math.max(chosen, 0), 1);
    }
    if (!this.place) words.length = 0;
    if (words.length < count || !words.length) {
      this.typing.value = words.join(" ") + (words.length && /\s$/.test(text) ? " " : "");
    }
    this.querySelector("#typed-error").textContent = error;
  }

  spelt(word) {
    return Object.keys(this.facts.cards).find((card) =>
      this.facts.cards[card].spellings.includes(word),
    );
  }
}

customElements.define("plays-entry", PlaysEntry);
