// <slip-entry>: names the score boxes as a table's number is typed, and lets Enter move on.

import "./scores.js";

const numberIn = (box) => Number(box?.value.normalize("NFKC"));

class SlipEntry extends HTMLElement {
  connectedCallback() {
    this.lineups = JSON.parse(this.querySelector("script").textContent);
    this.form = this.querySelector("form");
    this.fields = this.form.elements;
    this.boxes = [...this.querySelectorAll(".score-box input")];
    this.addEventListener("input", ({ target }) => {
      if (target === this.fields.table && this.fields.game) this.fields.game.value = this.table?.next ?? "";
      this.showTable();
    });
    this.addEventListener("keydown", (event) => this.press(event), { capture: true });
    this.showTable();
    const refused = this.querySelector("[role=alert]") && this.boxes[0];
    this.enter(this.querySelector("[aria-invalid]") || refused || this.fields.table);
  }

  get table() {
    return this.lineups[numberIn(this.fields.table)];
  }

  enter(box) {
    box.focus();
    box.select();
  }

  // With each game the deal passes on, and so does the order of the boxes.
  showTable() {
    const { table } = this;
    const note = table?.done ? "done" : !table && this.fields.table.value ? "unknown" : "";
    this.querySelector("[role=status]").textContent = this.dataset[note] ?? "";
    const scores = this.querySelector("score-boxes");
    scores.hidden = !table;
    if (!table) return;
    const turn = ((numberIn(this.fields.game) || table.next) - 1) % table.seats.length;
    const seats = [...table.seats.slice(turn), ...table.seats.slice(0, turn)];
    this.fields.seating.value = seats.map(([position]) => position).join(" ");
    this.boxes.forEach((box, seat) => {
      const isUsed = seat < seats.length;
      box.parentElement.hidden = box.disabled = !isUsed;
      box.toggleAttribute("data-score", isUsed);
      if (isUsed) box.labels[0].textContent = `${seat + 1}. ${seats[seat][1]}`;
    });
    scores.setAttribute("total", table.total);
    scores.update?.();
  }

  press(event) {
    if (event.isComposing) return;
    event.stopPropagation(); // <score-boxes> would move on in its own way
    if (event.key === "Escape") {
      for (const box of this.querySelectorAll("[inputmode]")) box.value = "";
      this.showTable();
      this.enter(this.fields.table);
    } else if (event.key === "Enter" && event.target.matches("input")) {
      const boxes = [...this.querySelectorAll("[inputmode]:enabled")];
      const next = this.table ? boxes[boxes.indexOf(event.target) + 1] : this.fields.table;
      if (!next) return; // the last box sends the slip
      event.preventDefault();
      this.enter(next);
    }
  }
}

customElements.define("slip-entry", SlipEntry);
