// Which words get the two lines under the table.

/**
 * A hint never takes the place of a prompt that is the reader's own: it goes on the line above.
 * @param {object} words
 * @param {string} words.happened
 * @param {{text: string, mine: boolean}} words.due
 * @param {string} words.warning A refusal, or that a bot is about to move.
 * @param {string} words.hint
 */
export function statusLines({ happened, due, warning, hint }) {
  const instead = warning || (due.mine ? "" : hint);
  return {
    above: (due.mine && hint) || happened,
    below: instead || due.text,
    tone: instead ? "warning" : due.mine && "mine",
  };
}
