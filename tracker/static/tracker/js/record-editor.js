// <record-editor>: marks unreadable words in the text box, and refuses a huge file unsent.
// A text box cannot hold marks, so they are drawn on a copy of its text that lies behind it.

function faultOf(item) {
  const code = item.querySelector("code");
  const start = code.querySelector("span").textContent.length;
  const end = start + code.querySelector("mark").textContent.length;
  return { number: Number(item.dataset.line), line: code.textContent, start, end };
}

class RecordEditor extends HTMLElement {
  connectedCallback() {
    this.box = this.querySelector("textarea");
    const file = this.querySelector("[type=file]");
    file.onchange = () => {
      const { mostBytes, tooMuch } = file.form.dataset;
      file.setCustomValidity(file.files[0]?.size > Number(mostBytes) ? tooMuch : "");
      file.reportValidity();
    };
    this.faults = [...this.querySelectorAll(".misread")].map((item) => {
      const fault = faultOf(item);
      item.querySelector("button").onclick = () => this.select(fault);
      return fault;
    });
    if (!this.faults.length) return;
    const frame = Object.assign(document.createElement("div"), { className: "marked" });
    this.copy = document.createElement("pre");
    this.copy.setAttribute("aria-hidden", "true");
    this.box.replaceWith(frame);
    frame.append(this.copy, this.box);
    this.box.oninput = () => this.mark();
    this.box.onscroll = () => this.copy.scrollTo(this.box.scrollLeft, this.box.scrollTop);
    this.mark();
    this.reveal(this.faults[0]);
  }

  // A mark follows its line as lines come and go above it, and ends when the line is changed.
  mark() {
    const lines = this.box.value.split("\n");
    const marked = new Map();
    for (const fault of this.faults) {
      const moved = lines.length - (this.lineCount ?? lines.length);
      const at = [fault.number - 1, fault.number - 1 + moved].find((n) => lines[n] === fault.line);
      if (at === undefined) continue;
      fault.number = at + 1;
      marked.set(at, fault);
    }
    this.lineCount = lines.length;
    const parts = [""];
    lines.forEach((line, at) => {
      const fault = marked.get(at);
      if (fault) {
        const mark = Object.assign(document.createElement("mark"), {
          textContent: line.slice(fault.start, fault.end),
        });
        parts[parts.length - 1] += line.slice(0, fault.start);
        parts.push(mark, "");
      }
      parts[parts.length - 1] += `${line.slice(fault?.end)}\n`;
    });
    this.copy.replaceChildren(...parts, "\n\n");
    this.box.onscroll();
  }

  reveal(fault) {
    const lineHeight = parseFloat(getComputedStyle(this.box).lineHeight);
    this.box.scrollTop = fault.number * lineHeight - this.box.clientHeight / 2;
  }

  select(fault) {
    const above = this.box.value.split("\n").slice(0, fault.number - 1);
    const offset = above.reduce((sum, line) => sum + line.length + 1, 0);
    this.box.setSelectionRange(offset + fault.start, offset + fault.end);
    this.box.focus();
    this.reveal(fault);
  }
}

customElements.define("record-editor", RecordEditor);
