// What can be done with the selected sentence.

import { api } from "../api.js";
import { caseLink, warningsOf } from "../cases.js";
import { fill, h } from "../dom.js";
import { neighbourList } from "../fates.js";
import { button, load } from "../feedback.js";
import { pinButton } from "../matters/pinning.js";
import { copyButton } from "../quoting.js";
import { nature, orNothing } from "../results.js";
import { sideName } from "../words.js";
import { correctSentenceButton } from "./corrections.js";

const ALIKE = 6;

/** On a narrow screen it is a sheet over the text, shown only when `open`. */
export function inspector({ found, path }, leave) {
  const close = () => {
    element.classList.remove("open");
    leave();
  };
  const element = h(
    "section.inspector",
    {
      "aria-label": "The selected sentence",
      tabindex: -1,
      onkeydown: ({ key }) => key === "Escape" && close(),
    },
    h("p.muted", "Select a sentence to quote it, pin it, find its like or correct it."),
    h("p.hint", "By keyboard: ← and → move through the sentences, and Enter comes here."),
  );

  function show(sentence, open) {
    const detail = h("div.stack", { "aria-live": "polite" });
    const helps =
      sentence.side === "neutral" ? "neither side" : `the ${sideName(found, sentence.side)}`;
    fill(
      element,
      h(
        "div.spread",
        h("p.what", nature(sentence), ` Helps ${helps}.`),
        h("button.quiet.dismiss", { type: "button", onclick: close }, "Close"),
      ),
      h("p.muted", sentence.citation),
      h(
        "div.actions",
        copyButton(found, sentence),
        pinButton(found, sentence),
        button(".quiet", "Find its like", () => load(detail, () => alike(found, sentence))),
        button(".quiet", "Why this label?", () => load(detail, () => reasons(path, sentence))),
        correctSentenceButton(found, sentence),
      ),
      detail,
    );
    if (open) element.classList.add("open");
    if (open === "focus") element.focus({ preventScroll: true });
  }

  return { element, show };
}

async function alike({ id, collection }, { index }) {
  const { results } = await api.post("/similar", { id, collection, sentence: index, limit: ALIKE });
  const cards = results.map(({ case: found, sentence }) =>
    h(
      "div.further",
      h("blockquote", sentence.text),
      h("p.what", nature(sentence), ` ${found.result}.`),
      h("p", caseLink(found, sentence.index)),
      warningsOf(found),
    ),
  );
  return [h("h2", "Like sentences in other cases"), orNothing(cards, "No loaded case has one.")];
}

async function reasons(path, { index }) {
  const { reasons, neighbours } = await api.get(`${path}/sentences/${index}/explanation`);
  return [
    h("h2", "Why this label"),
    h(
      "ul",
      reasons.map((reason) => h("li", reason)),
    ),
    neighbours.length > 0 && h("h2", "How like sentences fared"),
    neighbourList(neighbours.slice(0, ALIKE)),
  ];
}
