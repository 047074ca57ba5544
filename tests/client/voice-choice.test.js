import "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";

const listed = (names, lang = "en-US", localService = true) =>
  names.map((voiceURI) => ({ voiceURI, lang, localService }));
const SAMANTHA = "com.apple.voice.compact.en-US.Samantha";
const JOKES = listed(["com.apple.speech.synthesis.voice.Albert", "com.apple.eloquence.en-US.Grandma"]);
const NETWORK = listed(["Google US English"], "en-US", false);

const CASES = {
  "iPhone OS 18_0 like Mac OS X": [
    [[...JOKES, ...listed([SAMANTHA])], SAMANTHA],
    [JOKES, undefined],
    [listed(["Albert", "Bulles", "Eddy (English (US))", "Samantha"]), "Samantha"], // Chrome gives only names.
    [[...listed(["Samantha"]), ...listed(["Daniel"], "en-GB")], "Daniel"],
    [listed(["Anna"], "de-DE"), undefined],
  ],
  Windows: [
    [[...NETWORK, ...listed(["Microsoft David"])], "Microsoft David"],
    [NETWORK, undefined],
    [[], undefined],
  ],
};

for (const [device, cases] of Object.entries(CASES))
  test(`on ${device}, only a plain voice that is on the device is chosen`, async () => {
    navigator.userAgent = device;
    // The query makes it a module of its own, which reads the device afresh.
    const { chooseVoice } = await import(`../../src/flashdown/web/effects/voice-choice.js?${device}`);
    for (const [voices, chosen] of cases) assert.equal(chooseVoice(voices, "en")?.voiceURI, chosen);
  });

test("a language with a script in its tag has a voice, of its likeliest region", async () => {
  navigator.userAgent = "Android";
  const { chooseVoice } = await import("../../src/flashdown/web/effects/voice-choice.js?Android");
  const voices = [...listed(["Cantonese"], "zh_HK"), ...listed(["Mandarin"], "zh_CN")];
  assert.equal(chooseVoice(voices, "zh-Hans").voiceURI, "Mandarin");
  assert.equal(chooseVoice(listed(["Mapuche"], "arn-CL"), "ar"), undefined);
});
