/** The counts up to 200 that take each of a language's plural forms. */
export function countsByForm(language) {
  const rules = new Intl.PluralRules(language);
  const counts = {};
  for (let count = 0; count <= 200; count++) {
    const form = rules.select(count);
    counts[form] = [...(counts[form] ?? []), count];
  }
  return counts;
}
