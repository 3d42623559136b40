// How sentences like a given one fared in decided cases.

import { caseLink } from "./cases.js";
import { h } from "./dom.js";

// In the order of the chart: the outcomes that the client would welcome come first.
const FATES = {
  win_positive: "Helped a party that won",
  win_negative: "Hurt a party that still won",
  lose_positive: "Helped a party that still lost",
  lose_negative: "Hurt a party that lost",
};
const LEAST_LABELLED = 0.12; // a narrower segment has no room for its figure

export function fateLegend() {
  const keys = Object.entries(FATES).map(([label, name]) => h("li", h(`i.fate.${label}`), name));
  return h("ul.fate-legend", keys);
}

export function fateBar(distribution) {
  const percent = (label) => `${Math.round(100 * distribution[label])}%`;
  const segments = Object.keys(FATES).map((label) =>
    h(
      `span.fate.${label}`,
      { style: { flexGrow: distribution[label] }, title: `${FATES[label]}: ${percent(label)}` },
      distribution[label] >= LEAST_LABELLED && percent(label),
    ),
  );
  const spoken = Object.entries(FATES).map(([label, name]) => `${name}: ${percent(label)}`);
  return h("div.fate-bar", { role: "img", "aria-label": spoken.join(". ") }, segments);
}

export function neighbourList(neighbours) {
  return neighbours.map((neighbour) =>
    h(
      "div.further",
      h("blockquote", neighbour.text),
      neighbour.caution && h("p.not-the-court", `${neighbour.caution}.`),
      h("p.what", `${FATES[neighbour.label]}. `, caseLink(neighbour, neighbour.sentence_index)),
    ),
  );
}
