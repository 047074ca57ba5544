"""Finds where a page breaks the promises of its layout."""

import os

PHONES = [(320, 568), (568, 320), (390, 844), (844, 390)]
SIZES = [*PHONES, (768, 1024), (1280, 800), (1920, 1080)]
TVS = [(1280, 720), (1920, 1080)]

_LOOK = """(scrolls) => {
  const faults = [];
  const layer = document.querySelector(".duel-layer:not([hidden])"); // It hides the table.
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !each.closest(".spoken, .ghost") && (layer?.contains(each) ?? true));
  const outside = (inner, outer, slack = 1) =>
    inner.left < outer.left - slack || inner.right > outer.right + slack ||
    inner.top < outer.top - slack || inner.bottom > outer.bottom + slack;

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  if (!scrolls && page.scrollHeight > page.clientHeight) faults.push("the page scrolls");
  const screen = { left: 0, right: page.clientWidth, top: -scrollY, bottom: page.scrollHeight - scrollY };
  const room = (element) => {
    if (element.closest("dialog .page")) return box(element.closest(".page"));
    const drawer = element.closest(".drawer-body"); // It scrolls by itself.
    if (!drawer) return screen;
    const { x, y, width } = box(drawer);
    return new DOMRect(x, y - drawer.scrollTop, width, drawer.scrollHeight);
  };

  const whole = "button, select, input, .seat, .discards .card, .qr, .choice-prompt, .result, .pointer";
  for (const element of shown(whole)) {
    if (outside(box(element), room(element))) faults.push(`${name(element)} is cut off`);
  }

  const holders = `button, .seat > div, .status, .choice-prompt, .result, .cover, .race-face, .panel,
    .segments label, .launcher-sign`;
  for (const element of shown("main *:not(svg *)")) {
    if (getComputedStyle(element).textOverflow === "ellipsis") continue; // Only names are shortened.
    if (element.matches(".seat-note, .seat-boost, [data-lesson] .happened")) continue;
    for (const text of [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim())) {
      const range = new Range();
      range.selectNode(text);
      const holder = element.closest(holders); // With `display: contents`, it has no box.
      const spills = holder?.getClientRects().length && outside(box(range), box(holder), 2);
      if (spills || outside(box(range), room(element))) faults.push(`the text of ${name(element)} spills`);
    }
  }

  // A square of 44 px, somewhere on the element, in which every tap lands on it. A point tests a whole pixel.
  const tappable = (element) => {
    const { left, top, width, height } = box(element);
    const on = (x, y) => element.contains(document.elementFromPoint(x, y));
    const square = (x, y) => [[1, 22], [42, 22], [22, 1], [22, 42], [8, 8], [36, 8], [8, 36], [36, 36]]
      .every(([right, down]) => on(x + right, y + down));
    const across = [left, left + (width - 44) / 2];
    return across.some((x) => [top, top + (height - 44) / 2].some((y) => square(x, y)));
  };
  const corners = shown(".choice-prompt").length ? "" :
    ", .corners > button, .launcher-button:not([inert])";
  const units = `.player-button, .slap-button, .unit-tools > *, .paused-offers > *, .hand-cover button,
    .fire-button`;
  for (const element of shown(`.held:not([aria-disabled]), .control, .answer${corners}, ${units}`)) {
    if (document.querySelector("dialog[open]")?.contains(element) === false) continue;
    if (shown(".drawer").length && !element.matches(".control")) continue; // It lies over the rest.
    if (!tappable(element)) faults.push(`${name(element)} ${element.ariaLabel} has no 44 px target`);
  }

  const apart = shown(".seat, .hub, .deck, .in-force, .status > div, .hand, .controls");
  apart.push(...shown(".table .corners > :not(.emoji-row, .tv-menu)")); // Those open over the table.
  apart.push(...shown(".place, .end, .dome, .wing > *, .unit-tools, .launcher-button, .launcher-sign"));
  apart.push(...shown(".partner-hand, .hand-owner"));
  for (const [place, one] of apart.entries()) {
    for (const other of apart.slice(place + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // The hub is round, so its box's corners are free.
      const slack = [one, other].some((each) => each.matches(".hub")) ? box(shown(".hub")[0]).width / 7 : 2;
      if (across > slack && down > slack) faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }
  // A player cannot put these away.
  for (const panel of shown(".result, .shown-hand, .choice-prompt:has(.answer-accept)")) {
    for (const button of shown(".pause-button, .menu-button")) {
      const [a, b] = [box(panel), box(button)];
      const meet = a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom;
      if (meet) faults.push(`${name(panel)} covers ${button.ariaLabel}`);
    }
  }
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  for (const casing of shown(".table .casing")) {
    for (const button of shown(".corners > button")) { // Both are round.
      const [[x, y], [u, v]] = [middle(box(casing)), middle(box(button))];
      const meet = Math.hypot(x - u, y - v) < (box(casing).width + box(button).width) / 2 - 1;
      if (meet) faults.push(`the centrepiece overlaps ${button.ariaLabel}`);
    }
  }
  for (const question of shown(".choice-prompt")) {
    for (const card of shown(".held[aria-keyshortcuts]")) {
      const key = box(card).top + parseFloat(getComputedStyle(card, "::after").top); // NaN with no keyboard.
      const above = box(card).left < box(question).right && box(card).right > box(question).left;
      if (above && key < box(question).bottom) faults.push(`${card.ariaLabel}'s key is covered`);
    }
  }
  for (const answer of shown(".answer-target")) {
    const counted = shown(".answer-count").some((each) => answer.contains(each));
    if (!counted) faults.push(`${name(answer)} hides its count of cards`);
  }
  for (const card of shown(".discards .card:last-child")) {
    if (box(card).height < 56) faults.push(`the top card is only ${Math.round(box(card).height)} px high`);
  }
  return faults;
}"""

# A mark may cover no words or pictures. A panel may take their place, but the choice prompt hides all of
# the status or none of it.
_COVERED = """() => {
  const marks = `.reminder li, .shout, .pointer, .leave svg, .corners > button, .seat-note, .seat-boost,
    .stack-badge, .seconds, kbd`;
  const panels = ".choice-prompt, .result, .shown-hand";
  const opaque = `${panels}, .cover, .race-face, .drawer, .duel-layer`;
  const pictures = ".deck, .in-force svg, .discards .card:last-child, .qr, .glyph, .button";

  const box = (element) => element.getBoundingClientRect();
  const name = (element) =>
    `${element.getAttribute("class") ?? element.tagName} "${element.dataset.drawn ?? element.textContent}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !each.closest(".spoken, .ghost:not([data-held])"));
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const shares = [0.1, 0.5, 0.9];
  const points = ({ left, right, top, bottom }) => right - left < 2 || bottom - top < 2 ? [] :
    shares.flatMap((x) => shares.map((y) => [left + x * (right - left), top + y * (bottom - top)]));

  // A line's box is taller than its letters, and goes on past an ellipsis.
  const lines = (element) => [...element.childNodes].filter((node) => node.data?.trim()).flatMap((text) => {
    const range = new Range();
    range.selectNode(text);
    return [...range.getClientRects()].map(({ x, y, width, height }) =>
      common(new DOMRect(x, y + height / 5, width, height * 0.6), box(element)));
  });
  const needed = [
    ...shown("main *:not(svg *)").map((each) => [each, each.dataset.drawn ? [box(each)] : lines(each)]),
    ...shown(pictures).map((each) => [each, [box(each)]]),
  ];

  const everythingIsHit = new CSSStyleSheet();
  everythingIsHit.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [everythingIsHit];
  const over = (element, [x, y]) => {
    const stack = document.elementsFromPoint(x, y);
    return stack.slice(0, Math.max(0, stack.indexOf(element))).filter((each) => !each.contains(element));
  };

  const faults = new Set();
  const look = (cover) => {
    for (const [element, boxes] of needed) {
      // A shout is at a seat for a second, and on a phone there is no room between seats.
      if (cover.contains(element) || (cover.matches(".shout") && element.closest(".seat"))) continue;
      const above = boxes.flatMap((each) => points(common(each, box(cover)))).map((at) => over(element, at));
      const hides = (stack) => stack.some((each) => each !== cover && each.matches(opaque));
      if (!above.some((stack) => stack.includes(cover) && !hides(stack))) continue;
      // A shown hand is still up when its challenger has to play.
      const pile = cover.matches(".shown-hand") && element.closest(".discards, .in-force, .deck");
      if (cover.matches(marks) || pile) faults.add(`${name(cover)} covers ${name(element)}`);
      else if (cover.matches(".choice-prompt") && element.closest(".status")) {
        const shows = boxes.flatMap(points).some((at) => !over(element, at).includes(cover));
        if (shows) faults.add(`${name(element)} sticks out from behind the choice prompt`);
      }
    }
  };
  shown(`${marks}, ${panels}`).forEach(look);
  for (const arrow of shown(".pointer")) {
    arrow.style.setProperty("animation", "bob 2s -1s paused", "important"); // At the far end of its swing.
    look(arrow);
    arrow.style.removeProperty("animation");
  }
  document.adoptedStyleSheets = [];
  return [...faults];
}"""

# A shout is placed once and soon gone, so only one that this script has held at its height is looked at.
HOLD_SHOUTS = """
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  if (this.matches(".shout")) {
    animation.pause();
    animation.currentTime = how[1].duration / 2;
    this.dataset.held = "";
  }
  return animation;
};
"""

# An observer is first called in the next real frame, even on a page whose clock stands still.
_TWO_FRAMES = """async () => {
  const nextTask = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    port2.postMessage(null);
  });
  for (const _ of [1, 2]) {
    await new Promise((done) => {
      new ResizeObserver((_, observer) => done(observer.disconnect())).observe(document.documentElement);
    });
    await nextTask();
  }
}"""
_FAULTS = f"""async (scrolls) => {{
  await ({_TWO_FRAMES})();
  return [...({_LOOK})(scrolls), ...({_COVERED})()];
}}"""


async def layout_faults(player, scrolls=False):
    """`scrolls` allows the page to be longer than the screen, which it may be outside play."""
    return await player.page.evaluate(_FAULTS, scrolls)


async def check(player, state, sizes=SIZES, scrolls=False):
    faults = []
    for width, height in sizes:
        await player.resize((width, height))
        faults += [f"{state} at {width}x{height}: {fault}" for fault in await layout_faults(player, scrolls)]
        if folder := os.environ.get("FLASHDOWN_SCREENSHOTS"):
            await player.page.screenshot(path=f"{folder}/{state}-{width}x{height}.png")
    return faults
