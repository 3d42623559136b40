// The strip down the margin: whom each stretch of the opinion helps, and where the key sentences are.

import { h } from "../dom.js";
import { SEPARATE_OPINIONS } from "../words.js";
import { keySentences, runs } from "./text.js";

const BANDS = 120;
const PIN_HEIGHT = 5; // in hundredths of the strip, so that every pin can be hit

export function argumentMap({ sentences, tones, jump }) {
  const offsets = [0];
  for (const { text } of sentences) offsets.push(offsets.at(-1) + text.length);
  const at = (index) => (100 * offsets[index]) / offsets.at(-1);
  const stretch = (run) => ({
    top: `${at(run[0].index)}%`,
    height: `${at(run.at(-1).index + 1) - at(run[0].index)}%`,
  });
  const band = (run) => {
    const share = (side) => (50 * run.filter((one) => one.side === side).length) / run.length;
    return h(
      "div.band",
      { style: stretch(run), onclick: () => jump(run[0].index, { open: false }) },
      Object.entries(tones).map(([side, tone]) =>
        h(`i.${tone}`, { style: { width: `${share(side)}%` } }),
      ),
    );
  };
  const bands = runs(sentences, ({ index }) => Math.floor((at(index) * BANDS) / 100)).map(band);
  const separate = runs(sentences, ({ part }) => part)
    .filter(([{ part }]) => SEPARATE_OPINIONS[part])
    .map((run) => h("div.apart", { style: stretch(run) }));
  const key = keySentences(sentences);
  let previous = -PIN_HEIGHT;
  const pins = key.map(({ index, text }, place) => {
    const lowest = 100 - PIN_HEIGHT * (key.length - place);
    previous = Math.min(lowest, Math.max(at(index), previous + PIN_HEIGHT));
    return h(
      "button",
      {
        type: "button",
        title: text,
        "aria-label": `Key sentence ${place + 1}`,
        style: { top: `${previous}%` },
        onclick: () => jump(index, { open: false }),
      },
      String(place + 1),
    );
  });
  return h(
    "nav.map",
    { "aria-label": "Map of the argument" },
    h("div.strip", { "aria-hidden": "true" }, separate, bands),
    pins,
  );
}
