// <live-facts>, inside a live region: puts the facts from the region's stream in their places.
//   outline  stands for all else that the page shows; if the facts have another, it is fetched
//   version  the tournament's, when the page was drawn
//   spread   over how many milliseconds the hall's phones spread such a fetch
//   seat     on a player's page, where they sit; if the facts have another, the fetch does not wait

import { arrangeRows } from "./rows.js";

const PATIENCE_MS = 10_000; // for facts that are no newer than the page to catch up with it

const drawnFrom = new WeakMap();

function setHtml(element, html) {
  if (drawnFrom.get(element) === html) return;
  drawnFrom.set(element, html);
  const open = [...element.querySelectorAll("details[id][open]")].map(({ id }) => id);
  element.innerHTML = html;
  for (const details of element.querySelectorAll("details")) details.open = open.includes(details.id);
}

function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// An element names a fact in one of these data attributes.
const SETTERS = {
  text: setText,
  html: setHtml,
  class: (element, names) => (element.className = names),
  value: (element, value) => (element.value = value),
  shown: (element, fact) => (element.hidden = !fact),
  rows: arrangeRows,
};

class LiveFacts extends HTMLElement {
  connectedCallback() {
    this.region = this.closest("live-region");
    this.region.follow(this.getAttribute("stream"));
    if (this.region.facts?.version > Number(this.getAttribute("version"))) this.hear();
  }

  disconnectedCallback() {
    this.fetchIn(null);
  }

  hear() {
    const { facts } = this.region;
    const ahead = (facts.version ?? Infinity) - Number(this.getAttribute("version"));
    if (ahead >= 0 && facts.outline === this.getAttribute("outline")) {
      this.fetchIn(null);
      this.show(facts);
      if (ahead) this.region.isAmended = true;
    } else {
      const hasMoved = (facts.seat ?? "") !== this.getAttribute("seat");
      const spread = hasMoved ? 0 : this.getAttribute("spread");
      this.fetchIn(ahead > 0 ? Math.random() * spread : PATIENCE_MS);
    }
  }

  // A fetch that is already due sooner stands. With null, none is needed.
  fetchIn(milliseconds) {
    const due = milliseconds === null ? null : performance.now() + milliseconds;
    if (due && this.due && this.due <= due) return;
    clearTimeout(this.timer);
    this.due = due;
    if (!due) return;
    this.timer = setTimeout(() => {
      this.due = null;
      // An answer that is on its way is checked against the facts when it comes.
      if (!this.region.matches(".htmx-request")) this.region.redraw();
    }, milliseconds);
  }

  show(facts) {
    for (const [kind, set] of Object.entries(SETTERS)) {
      for (const element of this.region.querySelectorAll(`[data-${kind}]`)) {
        const fact = facts[element.dataset[kind]] ?? null;
        if (fact !== null) set(element, fact, facts);
      }
    }
    this.dispatchEvent(new Event("facts-shown", { bubbles: true }));
  }
}

customElements.define("live-facts", LiveFacts);
