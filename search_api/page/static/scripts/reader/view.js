// The reader: a whole opinion, opened at a sentence, under its digest.

import { api } from "../api.js";
import { casePath, cautionTags, particulars, warningsOf } from "../cases.js";
import { h } from "../dom.js";
import { load } from "../feedback.js";
import { amend, link } from "../router.js";
import { OTHER_SIDE, capitalised, caseName, sideName } from "../words.js";
import { correctWinnerButton } from "./corrections.js";
import { digest } from "./digest.js";
import { inspector } from "./inspector.js";
import { argumentMap } from "./map.js";
import { MODES, opinionText } from "./text.js";

export async function readerView(values) {
  const state = Object.fromEntries(values);
  const path = casePath(state);
  const { case: found, sentences } = await api.get(path);
  // The first colour is the client's, where we know which side that is.
  const first = Object.hasOwn(OTHER_SIDE, state.side) ? state.side : "petitioner";
  const tones = { [first]: "for", [OTHER_SIDE[first]]: "against" };
  const reading = { found, sentences, tones, path, select, jump };
  const text = opinionText(reading);
  const panel = inspector(reading, () => text.focus());
  const map = argumentMap(reading);
  const summary = h("div");
  const digested = load(summary, async () => digest(reading, await api.get(`${path}/digest`)));

  function select(index, { open = true } = {}) {
    text.select(index);
    panel.show(sentences[index], open);
    amend("case", Object.assign(state, { sentence: index }));
  }

  function jump(index, options) {
    if (!text.shows(index)) setMode("all");
    select(index, options);
    text.focus({ block: "center" });
  }

  function setMode(mode) {
    text.show(mode);
    toolbar.querySelector(`[value=${mode}]`).checked = true;
    amend("case", Object.assign(state, { show: mode === "all" ? null : mode }));
  }

  const mode = Object.hasOwn(MODES, state.show) ? state.show : "all";
  const toolbar = toolbarOf(reading, mode, (chosen) => {
    const scrolled = text.element.getBoundingClientRect().top < 0;
    setMode(chosen);
    if (scrolled) text.reveal();
  });
  text.show(mode);
  const content = h(
    "article.reader",
    heading(found),
    summary,
    toolbar,
    h("div.desk", map, text.element, panel.element),
  );
  const shown = async () => {
    if (!sentences[state.sentence]) return;
    jump(Number(state.sentence), { open: false });
    // The digest arrives later, above the text, and not every browser holds the place.
    await digested;
    if (!CSS.supports("overflow-anchor: auto")) text.reveal();
  };
  return { title: caseName(found), section: "search", keep: true, content, shown };
}

function heading(found) {
  const docket = found.docket?.replace(/^(?!.*\bnos?\b)/i, "No. ");
  return h(
    "header.caption",
    h("h1", caseName(found)),
    h("p.muted", [found.citation, docket, particulars(found)].filter(Boolean).join(" · ")),
    h("p.outcome", h("strong", `${found.result}.`), cautionTags(found)),
    warningsOf(found, { quoted: true }),
    h(
      "div.actions",
      h(
        "a.quiet",
        { href: link("precedents", { collection: found.collection, id: found.id }) },
        "Cases like this one",
      ),
      correctWinnerButton(found),
      h("button.quiet", { type: "button", onclick: () => print() }, "Print"),
    ),
  );
}

function toolbarOf({ found, tones }, mode, change) {
  const choices = Object.entries(MODES).map(([value, { name }]) =>
    h(
      "label",
      h("input.unseen", { type: "radio", name: "show", value, checked: value === mode }),
      name,
    ),
  );
  const legend = Object.entries(tones).map(([side, tone]) =>
    h(`span.sentence.${tone}`, `Helps the ${sideName(found, side)}`),
  );
  return h(
    "div.toolbar",
    // The caption is out of sight when the opinion opens at a sentence, and its warnings with it.
    h(
      "p.running-head",
      found.warnings.map(({ kind, in_part: partly }) =>
        h("span.tag.alarm", capitalised(kind), partly && " in part"),
      ),
      h("cite", caseName(found)),
    ),
    h(
      "div.segments",
      { role: "radiogroup", "aria-label": "Show", onchange: ({ target }) => change(target.value) },
      choices,
    ),
    h("p.legend", legend),
  );
}
