// Keeps words that run one way from reordering a sentence that runs the other.

const RIGHT_TO_LEFT = /[\p{scx=Arabic}\p{scx=Hebrew}\p{scx=Syriac}\p{scx=Thaana}\p{scx=Nko}\p{scx=Adlam}]/u;
const ISOLATED = /[\u2066-\u2068][^\u2069]*\u2069/g;

/**
 * Puts Unicode's invisible isolates round words that have letters against the page's direction.
 * Any other words stay as they are, so that most text is copied and searched without such marks.
 * @param {string} words
 */
export function isolate(words) {
  const pageIsRightToLeft = document.documentElement.dir === "rtl";
  const letters = words.replace(ISOLATED, "").match(/(?!\p{Lm})\p{L}/gu) ?? [];
  const isAgainst = letters.some((letter) => RIGHT_TO_LEFT.test(letter) !== pageIsRightToLeft);
  return isAgainst ? `\u2068${words}\u2069` : words;
}

/** For speech, files and the clipboard, which have no use for them. @param {string} words */
export const withoutDirectionMarks = (words) => words.replace(/\p{Bidi_Control}/gu, "");
