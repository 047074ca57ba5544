// Which of the device's voices may speak.

export const ON_APPLE = /Mac OS X/.test(navigator.userAgent); // An iPhone says "like Mac OS X".

// Apple lists joke and robot voices among the rest. Safari and Firefox give each one's identifier,
// but Chrome gives only its name, and the jokes' names are translated. So the plain ones are listed.
const PLAIN_NAMES =
  "Samantha|Daniel|Karen|Moira|Rishi|Tessa|Alex|M[oó]nica|Paulina|Anna|Thomas|Am[eé]lie|Joana|Luciana|" +
  "Alice|Milena|Ting-?ting|Kyoko|Ma[gj]ed";
const PLAIN = new RegExp(`com\\.apple\\.(voice|ttsbundle)\\.|(^|\\.)(${PLAIN_NAMES})\\b`, "i");

/**
 * Only one that is on the device, since any other would send the players' names to its maker.
 * @type {(voices: SpeechSynthesisVoice[], language: string) => SpeechSynthesisVoice | undefined}
 */
export function chooseVoice(voices, language) {
  const { language: base, region } = new Intl.Locale(language).maximize();
  const local = voices.filter(
    ({ lang, localService }) => localService && lang.toLowerCase().split(/[-_]/)[0] === base,
  );
  const plain = local.filter(({ voiceURI }) => PLAIN.test(voiceURI));
  const fit = ON_APPLE || plain.length ? plain : local;
  // Android writes zh_CN. The region matters most in Chinese, where Hong Kong's voice speaks Cantonese.
  const of = (/** @type {string} */ tag) => fit.find(({ lang }) => lang.replace("_", "-") === tag);
  return of(navigator.language) ?? of(`${base}-${region}`) ?? fit[0];
}
