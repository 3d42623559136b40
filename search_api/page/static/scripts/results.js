// A piece of authority: the sentence first, then what it is, then where it comes from.

import { cautionTags, particulars, readerLink, typeset, warningsOf } from "./cases.js";
import { h, marked } from "./dom.js";
import { pinButton } from "./matters/pinning.js";
import { copyButton } from "./quoting.js";
import { AUTHORITY, ROLES, capitalised, caseName, count } from "./words.js";

const FARED = { won: "won", lost: "lost", mixed: "won in part" };

/** A search result, or anything shaped like one. `lead` goes above it and `tags` beside its own. */
export function resultCard(result, { lead, tags, matter } = {}) {
  const { case: found, party, sentences, authority, note } = result;
  const [best, ...others] = sentences;
  const href = (sentence) => readerLink(found, sentence?.index, party?.side);
  const actions = (sentence) => [copyButton(found, sentence), pinButton(found, sentence, matter)];
  const more = others.map((sentence) =>
    h(
      "div.further",
      quote(sentence),
      h("p.what", nature(sentence)),
      h(
        "div.actions",
        actions(sentence),
        h("a.quiet", { href: href(sentence) }, "Read in the opinion"),
      ),
    ),
  );
  const words = best && quote(best);
  const citation = best?.citation ?? found.full_citation;
  return h(
    "article.result",
    lead,
    words,
    h("p.what", best && nature(best), ` ${found.result}.`),
    h("p.source", h("a", { href: href(best) }, typeset(citation, caseName(found)))),
    h("p.muted", particulars(found)),
    warningsOf(found),
    h(
      "p.tags",
      party && h("span.tag", fared(party)),
      note && h("span.tag.caution", note),
      AUTHORITY[authority] && h("span.tag.forum", AUTHORITY[authority]),
      cautionTags(found),
      tags,
    ),
    best && h("div.actions", actions(best), (best.before || best.after) && contextButton(words)),
    more.length > 0 && h("details", h("summary", count(more.length, "more sentence")), more),
  );
}

function fared({ description, result }) {
  const party = capitalised(description);
  return FARED[result] ? `${party} ${FARED[result]}` : `${party}: result not known`;
}

function quote({ text, marks, before, after }) {
  return h(
    "blockquote",
    before && h("span.context", `${before} `),
    marked(text, marks),
    after && h("span.context", ` ${after}`),
  );
}

/** What sort of sentence it is. One that is not the court's own view always says so. */
export function nature(sentence) {
  return sentence.caution
    ? h("strong.not-the-court", `${sentence.caution}.`)
    : h("strong", `${ROLES[sentence.role]}.`);
}

function contextButton(words) {
  const onclick = ({ currentTarget }) => {
    currentTarget.ariaPressed = words.classList.toggle("in-context");
  };
  return h("button.quiet", { type: "button", "aria-pressed": "false", onclick }, "In context");
}

/** A titled list of results. `tone` is "for", "against", "rule" or "plain". */
export function column(tone, heading, note, ...content) {
  return h(`section.column.${tone}`, h("header", heading, note && h("p.muted", note)), content);
}

export function orNothing(cards, message) {
  return cards.length ? cards : h("p.nothing", message);
}
