// <score-boxes>: adds up what is typed, and offers the rest beside the one empty box.

export function sumOf(text) {
  const typed = text.normalize("NFKC").trim();
  if (!/^\d+(\s*\+\s*\d+)*\s*\+?$/.test(typed)) return NaN;
  return typed.match(/\d+/g).reduce((sum, part) => sum + Number(part), 0);
}

class ScoreBoxes extends HTMLElement {
  get boxes() {
    return [...this.querySelectorAll("[data-score]")];
  }

  connectedCallback() {
    this.oninput = () => this.update();
    this.onclick = ({ target }) => this.press(target);
    this.onkeydown = (event) => {
      if (event.key === "Enter") this.moveOn(event);
    };
    // Pressing + must not take the focus, or the phone's number pad would close.
    this.onmousedown = (event) => {
      if (event.target.matches(".plus")) event.preventDefault();
    };
    this.update();
  }

  press(button) {
    const box = button.parentElement.querySelector("[data-score]");
    if (button.matches(".rest")) {
      box.value = button.value;
      box.form.querySelector(".primary")?.focus();
    } else if (button.matches(".plus")) {
      if (/\d$/.test(box.value)) box.value += "+";
      box.focus();
    } else return;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  moveOn(event) {
    const next = this.boxes.find((box) => box !== event.target && !box.value.trim());
    if (next && this.boxes.includes(event.target)) {
      event.preventDefault();
      next.focus();
    }
  }

  update() {
    const total = Number(this.getAttribute("total"));
    const empty = this.boxes.filter((box) => !box.value.trim());
    const typed = this.boxes.filter((box) => !empty.includes(box));
    const left = typed.reduce((rest, box) => rest - sumOf(box.value), total);
    const say = (phrase, n) => this.dataset[phrase].replace("{n}", n);

    for (const box of this.boxes) {
      const offer = box.parentElement.querySelector(".rest");
      offer.hidden = !(empty.length === 1 && empty[0] === box && left >= 0);
      offer.value = left;
      offer.textContent = say("offer", left);
      box.classList.toggle("long", box.value.length > 4);
    }
    if (Number.isNaN(left)) return;
    this.querySelector("output").textContent =
      left > 0 ? say("left", left) : left < 0 ? say("over", -left) : `✓ ${say("right", total)}`;
  }
}

customElements.define("score-boxes", ScoreBoxes);
