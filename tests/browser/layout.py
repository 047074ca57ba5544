"""Finds where a page breaks the promises of its layout."""

_LOOK = """(scrolls) => {
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.className || element.tagName} "${element.textContent.slice(0, 30)}"`;
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true }) && !each.closest(".spoken, .ghost"));
  const outside = (inner, outer, slack = 1) =>
    inner.left < outer.left - slack || inner.right > outer.right + slack ||
    inner.top < outer.top - slack || inner.bottom > outer.bottom + slack;

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  if (!scrolls && page.scrollHeight > page.clientHeight) faults.push("the page scrolls");
  const screen = { left: 0, right: page.clientWidth, top: -scrollY, bottom: page.scrollHeight - scrollY };
  const room = (element) => element.closest("dialog") ? box(element.closest(".page")) : screen;

  for (const element of shown("button, select, input, .seat, .discards .card, .qr, .tray, .result")) {
    if (outside(box(element), room(element))) faults.push(`${name(element)} is cut off`);
  }

  const holders = "button, .seat > div, .status, .tray, .result, .cover, .race-face, .panel, .segments label";
  for (const element of shown("main *:not(svg *)")) {
    if (getComputedStyle(element).textOverflow === "ellipsis") continue; // Only names are shortened.
    if (element.matches(".seat-note, .seat-help, [data-lesson] .happened")) continue;
    for (const text of [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim())) {
      const range = new Range();
      range.selectNode(text);
      const holder = element.closest(holders);
      const spills = holder && outside(box(range), box(holder), 2);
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
  const corners = shown(".tray").length ? "" : ", .corners > button";
  const toys = ".player-button, .slap-button, .toy-tools > *, .paused-offers > *, .hand-cover button";
  for (const element of shown(`.held:not([aria-disabled]), .control, .answer, .timer${corners}, ${toys}`)) {
    if (!tappable(element)) faults.push(`${name(element)} ${element.ariaLabel} has no 44 px target`);
  }

  const apart = shown(".seat, .hub, .deck, .in-force, .status > div, .hand, .controls, .table .corners > *");
  apart.push(...shown(".place, .end, .dome, .wing > *, .toy-tools"));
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
  for (const card of shown(".discards .card:last-child")) {
    if (box(card).height < 56) faults.push(`the top card is only ${Math.round(box(card).height)} px high`);
  }
  return faults;
}"""


async def layout_faults(player, scrolls=False):
    """`scrolls` allows the page to be longer than the screen, which it may be outside play."""
    await player.page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
    return await player.page.evaluate(_LOOK, scrolls)
