// <live-region>: listens to its event stream, and has htmx fetch its content when it changes.
// Facts that the stream carries are left to its <live-facts>.

const SILENCE_MS = 40_000; // the server sends a beat every 15 s
const RETRY_MS = 2_000;
const LONGEST_TAP_MS = 5_000;
const CLICK_MS = 400; // by which a click has followed a lifted finger

function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

function isInUse(form) {
  const typing = document.activeElement?.matches("input, select, textarea");
  return (
    "touched" in form.dataset ||
    form.matches(".htmx-request") ||
    form.querySelector("[role=alert]") ||
    (typing && form.id && form.contains(document.activeElement))
  );
}

class LiveRegion extends HTMLElement {
  connectedCallback() {
    this.listening = new AbortController();
    const on = (target, name, act) =>
      target.addEventListener(name, act, { signal: this.listening.signal });
    on(document, "visibilitychange", () => this.connect());
    on(window, "online", () => this.connect());
    on(this, "input", ({ target }) => target.form && (target.form.dataset.touched = ""));
    // A button that is redrawn under a finger gets no click.
    on(this, "pointerdown", () => (this.tapUntil = performance.now() + LONGEST_TAP_MS));
    on(document, "pointerup", () => (this.tapUntil &&= performance.now() + CLICK_MS));
    for (const end of ["click", "pointercancel"]) on(document, end, () => (this.tapUntil = 0));
    on(this, "reset", ({ target }) => delete target.dataset.touched);
    on(this, "htmx:beforeSwap", (event) => event.target === this && this.beforeRedraw(event.detail));
    on(this, "htmx:afterRequest", ({ target, detail }) => {
      if (target !== this) return;
      showOffline(!detail.successful);
      if (detail.xhr.status === 404) location.reload(); // the link was replaced
      else if (!detail.successful) this.redrawLater();
    });
    on(this, "htmx:beforeSend", ({ target }) => target !== this && (this.heardAtSend = this.heard));
    if (!this.takeOverStream()) this.connect();
  }

  // The answer to a save replaces the region. If that save is the only change that the old one
  // has heard of meanwhile, its stream works and has no news, so it need not be opened again.
  takeOverStream() {
    const old = [...document.querySelectorAll("live-region")].find((region) => region !== this);
    const showsOwnChange = this.getAttribute("drawn")?.endsWith("_1");
    if (!showsOwnChange || old?.getAttribute("stream") !== this.getAttribute("stream")) return false;
    if (old.heard !== old.heardAtSend + 1) return false;
    this.heard = old.heard;
    this.listenTo(old.source);
    old.source = null;
    return true;
  }

  disconnectedCallback() {
    this.listening.abort();
    this.disconnect();
  }

  // A hidden tab lets go of its stream, as a browser allows only six to a host.
  connect() {
    this.disconnect();
    if (document.hidden) {
      if ("whileHidden" in (this.firstElementChild?.dataset ?? {})) this.poll();
      return;
    }
    // The first stream says "hello" only if something has happened since the page was drawn.
    this.listenTo(new EventSource(`${this.getAttribute("stream")}?${this.getAttribute("drawn") ?? ""}`));
  }

  listenTo(source) {
    this.source = source;
    this.removeAttribute("drawn");
    this.facts = null;
    this.source.onmessage = ({ data, lastEventId }) => {
      this.heard = Number(lastEventId);
      this.reconnectIn(SILENCE_MS);
      if (data.startsWith("{")) this.hear(JSON.parse(data));
      else if (data !== "beat") this.redraw();
    };
    this.source.onerror = () => {
      this.source.close();
      this.heardAtSend = this.heard = NaN;
      this.failures = (this.failures ?? 0) + 1;
      if (this.failures > 1) showOffline(true);
      this.reconnectIn(RETRY_MS * (0.25 + Math.random()));
    };
    this.reconnectIn(SILENCE_MS);
  }

  // The topics may change, as when a new round puts a player at another table.
  follow(stream) {
    if (!stream || stream === this.getAttribute("stream")) return;
    this.setAttribute("stream", stream);
    this.connect();
  }

  // A stream sends all its facts once, and then those that change.
  hear(news) {
    this.facts = { ...this.facts, ...news };
    const shower = this.querySelector("live-facts");
    if (shower) shower.hear?.(); // if its script is yet to load, it looks for itself
    else this.redraw();
  }

  // For content marked data-while-hidden, such as a game whose title says whose turn it is.
  poll() {
    this.timer = setTimeout(() => {
      this.redraw();
      this.connect();
    }, RETRY_MS * 2);
  }

  disconnect() {
    this.source?.close();
    this.heardAtSend = this.heard = NaN;
    clearTimeout(this.timer);
    clearTimeout(this.retry);
  }

  reconnectIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), milliseconds);
  }

  redraw() {
    this.failures = 0;
    // The answer to a form that is on its way will replace the whole page.
    if (this.querySelector("form[hx-boost].htmx-request")) return this.redrawLater();
    htmx.process(this); // news can arrive before htmx has been through the page
    htmx.trigger(this, "changed");
  }

  redrawLater(milliseconds = RETRY_MS) {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.redraw(), milliseconds);
  }

  // Keeps open what is open, and never replaces a form in use: if the new content has no
  // form with that id, the redraw waits.
  beforeRedraw(swap) {
    if (!swap.shouldSwap) return;
    if (new URL(swap.xhr.responseURL).pathname !== new URL(this.getAttribute("hx-get"), location).pathname) {
      swap.shouldSwap = false;
      location.assign(swap.xhr.responseURL); // the page has moved on
      return;
    }
    const fresh = document.createElement("template");
    fresh.innerHTML = swap.serverResponse;
    const twin = (element) => element.id && fresh.content.getElementById(element.id);
    const inUse = [...this.querySelectorAll("form")].filter(isInUse);
    const isTapped = performance.now() < this.tapUntil;
    if (isTapped || !inUse.every(twin) || this.querySelector("[data-hold-redraws]")) {
      swap.shouldSwap = false;
      this.redrawLater(isTapped ? CLICK_MS : RETRY_MS);
      return;
    }
    for (const form of inUse) twin(form).setAttribute("hx-preserve", "");
    for (const details of this.querySelectorAll("details")) {
      if (twin(details)) twin(details).open = details.open;
    }
    swap.serverResponse = fresh.innerHTML;
    const stamp = fresh.content.querySelector("live-facts");
    stamp?.remove();
    if (this.showsTheSame(fresh.innerHTML) && !this.isAmended) {
      swap.shouldSwap = false;
      if (stamp) this.querySelector("live-facts").replaceWith(stamp);
    }
    this.isAmended = false;
  }

  // Leaving an unchanged page alone keeps its focus, its scrolling and a tap in progress.
  showsTheSame(html) {
    const content = html.replace(/name="(csrfmiddlewaretoken|key)" value="[^"]*"/g, "");
    const same = content === this.shown;
    this.shown = content;
    return same;
  }
}

customElements.define("live-region", LiveRegion);
