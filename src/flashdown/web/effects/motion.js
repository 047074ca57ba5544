// Things that fly over the page. They are copies that take no taps, so nobody ever waits for one.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !stillness.matches;

/** @type {Set<Element>} */
const ghosts = new Set();

/** @param {DOMRect} box */
const middle = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/**
 * Lays something over the page, centred on a place, for as long as its animation lasts.
 * @param {Node} content
 * @param {string} style
 * @param {{x: number, y: number}} at
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function ghost(content, style, at, keyframes, timing) {
  const el = document.createElement("div");
  el.className = `ghost ${style}`;
  el.ariaHidden = "true";
  el.style.left = `${at.x}px`;
  el.style.top = `${at.y}px`;
  el.append(content);
  (document.querySelector("dialog[open]") ?? document.body).append(el);
  ghosts.add(el);
  el.animate(keyframes, { fill: "both", ...timing }).onfinish = () => ghosts.delete(el) && el.remove();
  return el;
}

/** Removes them all, so that none flies over the next screen. */
export function clearAway() {
  for (const el of ghosts) el.remove();
  ghosts.clear();
}

/**
 * @param {Node} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {{delay?: number, spin?: number, duration?: number, via?: DOMRect}} [how]
 */
export function fly(card, from, to, { delay = 0, spin = 10, duration = 380, via } = {}) {
  if (!wantsMotion()) return;
  const [start, end] = [middle(from), middle(to)];
  const scale = Math.min(to.width, to.height / 1.4) / from.width;
  const landed = `translate(${end.x - start.x}px, ${end.y - start.y}px) rotate(${spin}deg) scale(${Math.min(scale, 1.4)})`;
  const passing = via && `translate(${middle(via).x - start.x}px, ${middle(via).y - start.y}px)`;
  const keyframes = [
    { transform: "translate(0, 0) rotate(0) scale(1)", opacity: 0 },
    { opacity: 1, offset: 0.05 },
    ...(passing ? [{ transform: `${passing} rotate(${-spin}deg) scale(1.3)`, offset: 0.6 }] : []),
    { opacity: 1, offset: 0.85 },
    { transform: landed, opacity: 0 },
  ];
  ghost(card, "", start, keyframes, {
    duration,
    delay,
    easing: "cubic-bezier(0.3, 0.1, 0.3, 1)",
  }).style.width = `${from.width}px`;
}

/**
 * Throws cards at someone, and on past them off the screen.
 * @param {() => Node} make
 * @param {number} count
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function fling(make, count, from, to) {
  if (!wantsMotion()) return;
  const start = middle(from);
  const within = (/** @type {number} */ length) => (0.15 + 0.7 * Math.random()) * length;
  for (let card = 0; card < count; card++) {
    const [x, y] = [to.x + within(to.width) - start.x, to.y + within(to.height) - start.y];
    const spin = 360 + 360 * Math.random();
    const keyframes = [
      { transform: "translate(0, 0) rotate(0) scale(0.5)", opacity: 0 },
      { opacity: 1, offset: 0.02 },
      { transform: `translate(${x}px, ${y}px) rotate(${spin}deg)`, opacity: 1, offset: 0.55 },
      { transform: `translate(${1.7 * x}px, ${1.7 * y}px) rotate(${1.5 * spin}deg)`, opacity: 0 },
    ];
    const el = ghost(make(), "flung", start, keyframes, { duration: 650, delay: card * 55 });
    el.style.width = `${from.width / 2}px`;
  }
}

const WHIRLED = 8;

/**
 * Cards chase each other round a place, as if they were being shuffled.
 * @type {(make: () => Node, at: DOMRect, timing: {delay: number, duration: number}) => void}
 */
export function whirl(make, at, timing) {
  for (let card = 0; wantsMotion() && card < WHIRLED; card++) {
    const turned = (/** @type {number} */ turns, /** @type {number} */ out) =>
      `rotate(${card / WHIRLED + turns}turn) translateY(${-out * at.height}px) scale(1.3)`;
    const keyframes = [
      { transform: turned(0, 0), opacity: 0 },
      { transform: turned(0.2, 0.8), opacity: 1, offset: 0.2 },
      { transform: turned(0.9, 0.8), opacity: 1, offset: 0.8 },
      { transform: turned(1.1, 0), opacity: 0 },
    ];
    ghost(make(), "", middle(at), keyframes, timing).style.width = `${at.width}px`;
  }
}

/**
 * Brings an element that is already in its place in from somewhere else.
 * @param {Element} element
 * @param {DOMRect} from
 */
export function arrive(element, from) {
  if (!wantsMotion()) return;
  const to = element.getBoundingClientRect();
  const [start, end] = [middle(from), middle(to)];
  const away = {
    translate: `${start.x - end.x}px ${start.y - end.y}px`,
    scale: from.height / to.height,
    rotate: "-24deg",
    offset: 0,
  };
  element.animate([away], { duration: 240, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" });
}

/**
 * A word or a face that pops up at a place. Without motion it only fades.
 * @param {string} text
 * @param {string} style
 * @param {DOMRect} over
 */
export function shout(text, style, over, duration = 1300) {
  const [from, to] = wantsMotion() ? ["scale(0.3) rotate(-14deg)", "translateY(0.6rem)"] : ["none", "none"];
  const keyframes = [
    { opacity: 0, transform: from, easing: "cubic-bezier(0.2, 1.8, 0.4, 1)" },
    { opacity: 1, transform: "none", offset: 0.2 },
    { opacity: 1, transform: "none", offset: 0.8 },
    { opacity: 0, transform: to },
  ];
  const at = { x: middle(over).x, y: Math.min(over.bottom, innerHeight - 40) };
  const el = ghost(document.createTextNode(text), `shout ${style}`, at, keyframes, { duration });
  const half = el.offsetWidth / 2 + 4;
  el.style.left = `${Math.min(Math.max(at.x, half), innerWidth - half)}px`;
}

/** On the seat itself, since below it may be someone else's. @type {(count: number, seat: DOMRect) => void} */
export const showTaken = (count, { x, y, width, height }) =>
  shout(`+${count}`, "ouch", new DOMRect(x, y, width, 0.4 * height));

const CONFETTI = 70;

/** @param {(piece: number) => Node} make */
export function confetti(make) {
  if (!wantsMotion()) return;
  for (let piece = 0; piece < CONFETTI; piece++) {
    const across = (Math.random() - 0.5) * innerWidth * 1.2;
    const spin = (Math.random() - 0.5) * 1400;
    const at = (/** @type {number} */ share, /** @type {number} */ y) =>
      `translate(${across * share}px, ${y * innerHeight}px) rotate(${spin * share}deg)`;
    const keyframes = [
      { transform: at(0, 0), opacity: 0, easing: "ease-out" },
      { transform: at(0.55, -0.05 - Math.random() * 0.3), opacity: 1, offset: 0.22, easing: "ease-in" },
      { transform: at(1, 0.8), opacity: 0.8 },
    ];
    const timing = { duration: 2000 + Math.random() * 1200, delay: Math.random() * 350 };
    ghost(make(piece), "confetti", { x: innerWidth / 2, y: innerHeight * 0.25 }, keyframes, timing);
  }
}
