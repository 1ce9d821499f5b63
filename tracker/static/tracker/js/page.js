// What every page does: says when a form did not get through, and copies links.

const isWrite = (event) => event.detail.requestConfig?.verb === "post";

export function showTrouble(text) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = text || trouble.dataset.unsent;
  trouble.hidden = false;
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    if (isWrite(event) && !event.defaultPrevented) showTrouble();
  });
}

document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (isWrite(event) && !event.defaultPrevented) showTrouble(isOurs ? xhr.responseText : "");
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isWrite(event)) document.getElementById("trouble").hidden = true;
});

document.addEventListener("click", (event) => {
  if (event.target.id === "trouble") event.target.hidden = true;
  if (event.target.closest("[data-print]")) window.print();
});

// A form's reply joins the history only if it is another page.
document.addEventListener("htmx:beforeHistoryUpdate", ({ detail }) => {
  if (detail.history.path === location.pathname + location.search) detail.history.type = "replace";
});

// A refusal must be seen, wherever on the page the form is.
document.addEventListener("htmx:afterSettle", (event) => {
  if (!isWrite(event) || event.detail.xhr.status < 400) return;
  requestAnimationFrame(() => {
    const refusal = document.querySelector("main [role=alert]");
    refusal?.closest("details")?.setAttribute("open", "");
    refusal?.scrollIntoView({ block: "center" });
  });
});

customElements.define(
  "copy-link",
  class extends HTMLElement {
    connectedCallback() {
      const button = this.querySelector("button");
      button.onclick = () => {
        this.querySelector("input").select();
        // The clipboard API needs https, which a club's wifi does not have.
        if (document.execCommand("copy")) button.textContent = this.dataset.done;
      };
    }
  },
);
