// <unsent-entries>: a notice for each game that is stuck on this phone, and what can be done.

import "./one-step.js";
import * as outbox from "./outbox.js";

// Each game as it now stands, with its refusal. One that is simply on its way is not shown.
function stuckGames() {
  const all = outbox.entries();
  const isStuck = (entry) => entry.refusal || entry.hasFailed;
  return all
    .filter((entry) => all.some((other) => other.match === entry.match && isStuck(other)))
    .map((entry) => all.filter((other) => outbox.isSameGame(entry, other)))
    .filter((game, index, games) => games.findIndex(([first]) => first === game[0]) === index)
    .map((game) => ({ ...game.at(-1), refusal: game[0].refusal, trouble: game[0].trouble }));
}

class UnsentEntries extends HTMLElement {
  draw = () => {
    const games = stuckGames();
    const content = JSON.stringify(games.map((game) => [game.id, game.refusal, game.trouble]));
    if (content === this.shown) return;
    this.shown = content;
    const template = this.querySelector("template");
    const notices = games.map((game) => this.notice(game, template, game === games.at(-1)));
    this.replaceChildren(template, ...notices);
    const refusals = games.map((game) => game.refusal?.message ?? "").join("");
    if (refusals && refusals !== this.refusals) this.scrollIntoView({ block: "nearest" });
    this.refusals = refusals;
  };

  connectedCallback() {
    outbox.changes.addEventListener("change", this.draw);
    this.draw();
  }

  disconnectedCallback() {
    outbox.changes.removeEventListener("change", this.draw);
  }

  notice(game, template, isLast) {
    const notice = template.content.firstElementChild.cloneNode(true);
    const part = (name) => notice.querySelector(`[data-part=${name}]`);
    const { refusal } = game;
    const title = notice.querySelector("a");
    title.textContent = game.title;
    if (refusal) title.href = game.page; // with no connection, a link would close the pad
    part("summary").textContent = game.summary;
    part("waiting").hidden = refusal || outbox.isFragile(game) || !isLast;
    part("fragile").hidden = !outbox.isFragile(game);
    part("refusal").textContent = refusal?.message ?? game.trouble ?? "";
    part("refusal").hidden = !part("refusal").textContent;
    part("choices").hidden = !refusal;
    if (!refusal) return notice;

    const boxes = (refusal.boxes ?? []).map(([name, label]) => {
      const box = part("box").cloneNode(true);
      box.prepend(label);
      Object.assign(box.querySelector("input"), { name, value: game.fields[name] ?? "" });
      return box;
    });
    part("boxes").replaceChildren(...boxes);
    part("boxes").hidden = !boxes.length;
    const choices = boxes.length ? ["mend"] : refusal.choices.length ? refusal.choices : ["retry"];
    for (const button of notice.querySelectorAll("button")) {
      button.hidden = ![...choices, "discard"].includes(button.value);
      button.onclick = () => this.choose(game, button.value, boxes);
    }
    return notice;
  }

  choose(game, choice, boxes) {
    if (choice === "mend") {
      const typed = boxes.map((box) => [box.textContent.trim(), box.querySelector("input")]);
      const scores = Object.fromEntries(typed.map(([, { name, value }]) => [name, value]));
      const summary = typed.map(([name, { value }]) => `${name} ${value}`).join(", ");
      const seating = game.refusal.seating ?? game.fields.seating;
      outbox.update(game, { fields: { ...game.fields, ...scores, seating }, summary });
      outbox.insist(game, "");
    } else if (choice !== "discard") outbox.insist(game, choice === "retry" ? "" : choice);
    else if (confirm(this.dataset.confirm)) {
      outbox.discard(game);
      outbox.flush();
    }
  }
}

customElements.define("unsent-entries", UnsentEntries);
