// Starts the game, or says why it cannot. It has to run in browsers that are too old for the rest,
// so it is no module and keeps to the JavaScript of 2015.

(() => {
  const MOST_TRIES = 3;
  const TRIES_COUNTED_FOR = 60000;
  const RETRY = 1500;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const advice = /** @type {HTMLElement} */ (main.querySelector(".advice"));
  const catalogues = JSON.parse(script.getAttribute("data-words") || "{}");

  /** @type {(shelf: "localStorage" | "sessionStorage", key: string, value?: unknown) => any} */
  function stored(shelf, key, value) {
    try {
      if (value) window[shelf].setItem(`flashdown.${key}`, JSON.stringify(value));
      return JSON.parse(window[shelf].getItem(`flashdown.${key}`) || "null");
    } catch (_) {
      return null;
    }
  }

  /** The parts of a language tag, however oddly it is written. @param {string} tag */
  function partsOf(tag) {
    const parts = tag.toLowerCase().split(/[^a-z\d]/);
    const region = parts.slice(1).find((part) => /^([a-z]{2}|\d{3})$/.test(part));
    try {
      return { base: parts[0], region, writing: new Intl.Locale(parts.join("-")).maximize().script };
    } catch (_) {
      return { base: parts[0], region };
    }
  }

  /**
   * Of our catalogues in that language, one in the same script, and then one for the same region or for none.
   * So zh-TW gets zh-Hans only while there is no zh-Hant.
   * @param {unknown} tag
   */
  function nearest(tag) {
    const asked = partsOf(String(tag));
    const fit = (/** @type {string} */ each) => {
      const { writing, region } = partsOf(each);
      return (writing === asked.writing ? 4 : 0) + (region === asked.region ? 2 : region ? 0 : 1);
    };
    return Object.keys(catalogues)
      .filter((each) => partsOf(each).base === asked.base)
      .sort((one, other) => fit(other) - fit(one))[0];
  }

  const wanted = [stored("localStorage", "language")].concat(navigator.languages || []);
  const language = wanted.map(nearest).find(Boolean) || "en";
  Object.assign(document.documentElement, { lang: language, dir: catalogues[language]["boot.direction"] });

  /** A server sends these words only in the browser's language, which may not be the chosen one. @param {string} key */
  function word(key) {
    const lang = [language].concat(Object.keys(catalogues)).find((each) => catalogues[each][key]) || language;
    Object.assign(advice, { lang, dir: catalogues[lang]["boot.direction"] });
    advice.children[0].textContent = catalogues[lang][key];
    advice.children[1].textContent = catalogues[lang]["boot.retry"];
  }

  /** @param {string} key */
  function say(key) {
    word(key);
    advice.classList.remove("later");
    main.textContent = "";
    main.appendChild(advice);
  }

  /** A browser does not ask twice for a module, so the page starts again once the server answers. */
  function tryAgain() {
    const last = stored("sessionStorage", "tries");
    const count = last && Date.now() - last.at < TRIES_COUNTED_FOR ? last.count + 1 : 1;
    const reload = () => {
      // With nowhere to count the tries, they could go on for ever.
      if (count > MOST_TRIES || !stored("sessionStorage", "tries", { count, at: Date.now() }))
        say("boot.failed");
      else location.reload();
    };
    const wait = () => {
      say("boot.failed");
      setTimeout(tryAgain, RETRY);
    };
    fetch("healthz", { cache: "no-store" }).then((response) => (response.ok ? reload() : wait()), wait);
  }

  /** A kept site that has lost a file is mended by its update, which reloading would only hold up. */
  function recover() {
    const workers = navigator.serviceWorker;
    if (!("serviceWorker" in navigator && workers.controller)) return tryAgain();
    workers.addEventListener("controllerchange", () => location.reload());
    workers.ready
      .then((kept) => kept.update().then(() => kept.installing || kept.waiting))
      .then((newer) => (newer ? say("boot.failed") : tryAgain()), tryAgain);
  }

  /** A table's socket takes a round trip to open, which can pass while the scripts are being read. */
  function openSocketEarly() {
    const code = /\/(\w{5})$/i.exec(location.pathname);
    const client = /web-(\w+)\/boot/.exec(script.src);
    if (!code || !client) return;
    const address = new URL(`../api/tables/${code[1].toUpperCase()}/socket?client=${client[1]}`, script.src);
    const socket = new WebSocket(address.href.replace(/^http/, "ws"));
    // Anything but a ping would be lost, so then `socket.js` has to open its own.
    socket.onmessage = (message) => JSON.parse(message.data).type === "ping" || socket.close();
    Object.assign(window, { earlySocket: socket });
  }

  const isModern =
    window.CSS && ["container-type: size", "selector(:has(a))"].every((each) => CSS.supports(each));
  if (!isModern || !Array.prototype.findLast) return say("boot.too_old");
  openSocketEarly();
  word("boot.slow");
  window.addEventListener("loadfailed", recover, { once: true });
  const fail = () => window.dispatchEvent(new Event("loadfailed"));
  if (!getComputedStyle(main).getPropertyValue("--night")) return void fail();
  // Asked for now, the words come alongside the script, and not a round trip after it.
  const words = document.createElement("link");
  const href = new URL(`text/${language}.json`, script.src).href;
  document.head.appendChild(Object.assign(words, { rel: "preload", as: "fetch", crossOrigin: "", href }));
  const game = document.createElement("script");
  Object.assign(game, { type: "module", src: script.src.replace("boot.js", "main.js"), onerror: fail });
  document.head.appendChild(game);
})();
