// The digest above an opinion.

import { caseLink } from "../cases.js";
import { h } from "../dom.js";
import { count, date, sideName } from "../words.js";

const ON_APPEAL = { petitioner: "seeking review", respondent: "responding" };

export function digest(reading, digested) {
  const { found, tones } = reading;
  const quoted = (sentence) =>
    h(
      "li",
      h(
        "button.passage",
        { type: "button", onclick: () => reading.jump(sentence.index, { open: false }) },
        sentence.text,
      ),
      sentence.part === "majority" && sentence.caution && h("span.tag.caution", sentence.caution),
    );
  const block = (title, sentences) =>
    sentences.length > 0 && h("div", h("h3", title), h("ul.passages", sentences.map(quoted)));
  const sides = Object.entries(tones).map(([side, tone]) => {
    const won = found.winner === side && h("span.tag", "Won");
    const sentences = digested[`for_${side}`];
    return h(
      `div.side.${tone}`,
      h("h3", `Best for the ${sideName(found, side)} `, won),
      h("p.muted", standing(found, side)),
      sentences.length
        ? h("ul.passages", sentences.map(quoted))
        : h("p.muted", "None found in the court’s own words."),
    );
  });
  return h(
    "details.digest.card",
    { open: true },
    h("summary", h("h2", "Digest")),
    h(
      "div.stack",
      block("Held", digested.holdings),
      block("The order", digested.order ? [digested.order] : []),
      h("div.pair", sides),
      block("In dissent, and not the court’s view", digested.dissent),
      citedBy(digested.cited_by, found.times_cited),
      h("p.small-print", digested.notice),
    ),
  );
}

/** "Dana Marlow · seeking review · plaintiff below" */
function standing(found, side) {
  const { name, trial_role: role } = found[side];
  const known = !["unknown", "other"].includes(role) && role;
  const places = found.stage === "appeal" ? [ON_APPEAL[side], known && `${known} below`] : [known];
  return [name, ...places].filter(Boolean).join(" · ");
}

function citedBy(citations, total) {
  const citing = ({ case: found, sentence, quotes }) =>
    h(
      "li",
      caseLink(found, sentence?.index),
      found.date && ` (${date(found.date)})`,
      quotes.map(({ text }) => h("p.muted", "Quotes ", h("q", text))),
    );
  return (
    citations.length > 0 &&
    h(
      "details",
      h("summary", `Cited by ${count(total, "loaded case")}`),
      total > citations.length && h("p.muted", `These are the latest ${citations.length}.`),
      h("ul", citations.map(citing)),
    )
  );
}
