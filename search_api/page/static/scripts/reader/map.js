// The strip down the margin: whom each stretch of the opinion helps, and where the key sentences are.

import { h } from "../dom.js";
import { SEPARATE_OPINIONS } from "../words.js";
import { keySentences, runs } from "./text.js";

const BANDS = 120;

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
  // Each pin follows a gap that gives way when pins crowd, so that every one can be hit.
  let previous = 0;
  const gapTo = (position) => {
    const gap = h("div", { style: { flexBasis: `calc(${position - previous}% - 1.5rem)` } });
    previous = position;
    return gap;
  };
  const pins = keySentences(sentences).map(({ index, text }, place) => [
    gapTo(at(index + 1)),
    h(
      "button",
      {
        type: "button",
        title: text,
        "aria-label": `Key sentence ${place + 1}`,
        onclick: () => jump(index, { open: false }),
      },
      String(place + 1),
    ),
  ]);
  return h(
    "nav.map",
    { "aria-label": "Map of the argument" },
    h("div.strip", { "aria-hidden": "true" }, separate, bands),
    pins,
    gapTo(100),
  );
}
