// How a case is named, addressed and flagged, wherever it appears.

import { h } from "./dom.js";
import { link } from "./router.js";
import { CAUTIONS, caseName, count, courtName, date } from "./words.js";

export function casePath({ collection, id }) {
  return `/collections/${encodeURIComponent(collection)}/cases/${encodeURIComponent(id)}`;
}

/** `side` is the one that the user's client would stand on. */
export function readerLink({ collection, id }, sentence, side) {
  return link("case", { collection, id, sentence, side });
}

export function caseLink(found, sentence, side) {
  return h("a", { href: readerLink(found, sentence, side) }, h("cite", caseName(found)));
}

/** A citation, with the case's name in italics. */
export function typeset(citation, shortName) {
  const name = shortName && citation.startsWith(shortName) ? shortName : "";
  return [h("cite", name), citation.slice(name.length)];
}

export function particulars(found) {
  const cited = found.times_cited > 0 && `Cited by ${count(found.times_cited, "loaded case")}`;
  const known = [courtName(found.court), found.date && date(found.date), cited].filter(Boolean);
  return known.join(" · ");
}

export function cautionTags(found) {
  return found.cautions?.map((caution) => h("span.tag.caution", CAUTIONS[caution]));
}

export function warningsOf(found, { quoted = false } = {}) {
  return found.warnings?.map((warning) =>
    h(
      "p.warning",
      h("strong", "Warning: "),
      h("a", { href: readerLink(warning.by, warning.sentence_index) }, warning.text),
      quoted && h("q", warning.sentence),
    ),
  );
}
