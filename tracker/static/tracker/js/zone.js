// <zone-guess>: starts the list of time zones inside it at this browser's own.

customElements.define(
  "zone-guess",
  class extends HTMLElement {
    connectedCallback() {
      const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const list = this.querySelector("[name=time_zone]");
      if ([...list.options].some((option) => option.value === zone)) list.value = zone;
    }
  },
);
