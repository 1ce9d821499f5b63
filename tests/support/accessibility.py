"""What keeps anyone from using the page that a browser has open."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browsers import LAPTOP, PHONE

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LEAST_TARGET = 44

_AXE = """async runOnly => {
  document.getAnimations().forEach(animation => animation.cancel());
  const found = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return found.violations.map(({ id, nodes: [node] }) =>
    `${id} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`);
}"""

_HAS_TEXT_SIZE = "size => getComputedStyle(document.documentElement).fontSize === `${size}px`"

_OVERFLOW = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const culprit = [...document.body.querySelectorAll("*:not(.scroll *)")]
    .find(element => element.getBoundingClientRect().right > clientWidth + 1);
  return [`scrolls sideways to ${scrollWidth} px, at ${culprit?.cloneNode().outerHTML}`];
}"""

# A tick box is pressed by its label. A link within a sentence is exempt, as in WCAG.
_SMALL_TARGETS = """least => {
  const inSentence = link => getComputedStyle(link).display === "inline" &&
    [...link.parentNode.childNodes].some(node => /\\p{L}/u.test(node.data ?? ""));
  const isSmall = control => {
    const { width, height } = control.getBoundingClientRect();
    return Math.min(width, height) < least - 0.5;
  };
  return [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility({ visibilityProperty: true }) && !control.disabled)
    .filter(control => !control.closest(".unseen"))
    .filter(control => !(control.matches("a") && inSentence(control)))
    .filter(control => [control, ...control.labels ?? []].every(isSmall))
    .slice(0, 3)
    .map(control => {
      const { width, height } = control.getBoundingClientRect();
      const name = `${control.localName}.${control.className} “${control.innerText.slice(0, 20)}”`;
      return `${name} is only ${Math.round(width)} × ${Math.round(height)} px`;
    });
}"""


class Inspector:
    """Looks at one load of a page in both colour schemes and at both text sizes."""

    def __init__(self, page):
        self.page, self._browser = page, page.context.new_cdp_session(page)

    def set_text_size(self, percent):
        """As the browser's own setting does, so that media queries in em follow it."""
        size = 16 * percent // 100
        self._browser.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        self.page.wait_for_function(_HAS_TEXT_SIZE, arg=size)

    def faults(self):
        page, found = self.page, {}
        page.evaluate("document.querySelectorAll('details').forEach(one => { one.open = true; })")
        page.evaluate(AXE_SCRIPT)
        found["light"] = page.evaluate(_AXE, WCAG_22_AA)
        found["phone"] = page.evaluate(_OVERFLOW) + page.evaluate(_SMALL_TARGETS, LEAST_TARGET)
        self.set_text_size(200)
        found["200% text"] = page.evaluate(_OVERFLOW)
        self.set_text_size(100)
        page.set_viewport_size(LAPTOP["viewport"])
        page.emulate_media(color_scheme="dark")
        found["dark"] = page.evaluate(_AXE, WCAG_22_AA)
        page.emulate_media(color_scheme="light")
        page.set_viewport_size(PHONE["viewport"])
        return [f"[{how}] {fault}" for how, faults in found.items() for fault in faults]
