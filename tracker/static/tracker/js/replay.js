// <game-replay>: every turn is already in the page, so a step only changes which one shows.

const PACE_MS = 2_000;
const SWIPE_PX = 40;
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };
// A presenter's remote sends these, and they would otherwise scroll.
const KEYS_WHILE_IN_VIEW = { PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };

class GameReplay extends HTMLElement {
  connectedCallback() {
    this.slider = this.querySelector("[type=range]");
    if (!this.slider) return;
    this.listening = new AbortController();
    const on = (target, name, act) =>
      target.addEventListener(name, act, { signal: this.listening.signal });
    const table = this.querySelector(".table-top");
    on(this.slider, "input", () => this.go(this.slider.valueAsNumber));
    on(this, "click", (event) => this.onClick(event));
    on(document, "keydown", (event) => this.onKey(event));
    on(table, "pointerdown", ({ clientX }) => (this.swipedFrom = clientX));
    on(table, "pointerup", ({ clientX }) => {
      const moved = this.swipedFrom - clientX;
      if (Math.abs(moved) > SWIPE_PX) this.go(this.turn + Math.sign(moved));
    });
    this.cursor = this.addChartCursor();
    this.show(Number(this.getAttribute("turn")));
  }

  disconnectedCallback() {
    this.listening?.abort();
    clearInterval(this.running);
    clearTimeout(this.settling);
  }

  get last() {
    return Number(this.slider.max);
  }

  onClick(event) {
    const { dataset } = event.target.closest("[data-step], [data-goto], [data-run]") ?? {};
    if (!dataset || event.ctrlKey || event.metaKey) return;
    if (dataset.step) {
      this.go(this.turn + Number(dataset.step));
    } else if (dataset.goto) {
      event.preventDefault();
      this.go(Number(dataset.goto));
      this.slider.focus({ preventScroll: true });
      this.scrollIntoView();
    } else {
      this.setRunning(!this.running);
    }
  }

  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("input:not([type=range]), .scroll")) return;
    const { top, bottom } = this.slider.getBoundingClientRect();
    const step = KEYS[event.key] ?? (top > 0 && bottom < innerHeight && KEYS_WHILE_IN_VIEW[event.key]);
    if (!step) return;
    event.preventDefault();
    this.go(this.turn + step);
  }

  go(turn) {
    this.setRunning(false);
    this.show(Math.max(0, Math.min(turn, this.last)));
    this.announce();
  }

  // Playing stops by itself at the end, and at a turn that has something to read.
  setRunning(run) {
    if (run === Boolean(this.running)) return;
    const button = this.querySelector("[data-run]");
    [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
    clearInterval(this.running);
    this.running = run && setInterval(() => this.advance(), PACE_MS);
    if (run) this.advance();
  }

  advance() {
    this.show(this.turn === this.last ? 0 : this.turn + 1);
    this.announce();
    if (this.turn === this.last || this.querySelector(".notes.current")) this.setRunning(false);
  }

  show(turn) {
    this.turn = this.slider.value = turn;
    for (const part of this.querySelectorAll("[data-turn]")) {
      part.classList.toggle("current", Number(part.dataset.turn) === turn);
    }
    this.slider.setAttribute("aria-valuetext", this.querySelector(".frame.current h2").textContent);
    for (const end of ["x1", "x2"]) this.cursor?.setAttribute(end, `${(100 * turn) / this.last}%`);
    for (const field of this.querySelectorAll("[name=turn]")) field.value = turn;
    const link = this.querySelector("#turn-link");
    link.value = link.value.replace(/\d+$/, turn);
  }

  // After a pause, as browsers limit how often the address may change.
  announce() {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      history.replaceState(history.state, "", `?turn=${this.turn}`);
      const said = this.querySelectorAll(".frame.current h2, .current .move .cards > [aria-label], .current .move .unseen, .notes.current p");
      this.querySelector("[data-said]").textContent = [...said]
        .map((part) => part.getAttribute("aria-label") ?? part.textContent)
        .join(", ");
    }, 150);
  }

  addChartCursor() {
    const plot = this.querySelector("[data-follows-turn] .plot > svg");
    if (!plot) return null;
    const line = document.createElementNS(plot.namespaceURI, "line");
    line.setAttribute("class", "cursor");
    line.setAttribute("y2", "100%");
    plot.prepend(line);
    return line;
  }
}

customElements.define("game-replay", GameReplay);
