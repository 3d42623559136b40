// The opinion's text: paragraphs of sentences, each marked with whom it helps.

import { fill, h } from "../dom.js";
import { SEPARATE_OPINIONS, count, sideName } from "../words.js";

const HEADING_LENGTH = 90;
const LONG = 600; // sentences
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

const ownWords = ({ part }) => part === "majority";

/** The court's most quotable sentences: three in a short opinion, and up to ten in a long one. */
export function keySentences(sentences) {
  const wanted = Math.min(10, Math.max(3, Math.round(sentences.length / 30)));
  return sentences
    .filter((one) => ownWords(one) && ["holding", "reasoning", "law", "fact"].includes(one.role))
    .sort((one, other) => other.salience - one.salience)
    .slice(0, wanted)
    .sort((one, other) => one.index - other.index);
}

export const MODES = {
  all: { name: "Whole opinion", pick: ({ sentences }) => sentences },
  critical: {
    name: "Helps the winner",
    pick: ({ sentences }) => sentences.filter((one) => one.critical && ownWords(one)),
  },
  key: {
    name: "Key sentences",
    pick: ({ found, sentences }) => {
      const key = new Set(keySentences(sentences));
      return sentences.filter((one) => key.has(one) || one.index === found.winner_sentence_index);
    },
  },
};

export function opinionText(reading) {
  const { found, sentences, tones } = reading;
  const key = new Set(keySentences(sentences));
  const spans = new Map(); // a shown sentence's index -> its element, in the order shown
  let selected = null;

  const indexOf = ({ target }) => target.closest("[data-index]")?.dataset.index;
  const onclick = (event) => {
    if (indexOf(event) && getSelection().isCollapsed) reading.select(Number(indexOf(event)));
  };
  const onkeydown = (event) => {
    if (!indexOf(event) || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
    const index = Number(indexOf(event));
    if (event.key === "Enter") {
      event.preventDefault();
      reading.select(index, { open: "focus" });
    }
    const order = STEPS[event.key] ? [...spans.keys()] : [];
    const next = order[order.indexOf(index) + STEPS[event.key]];
    if (next === undefined) return;
    event.preventDefault();
    reading.select(next, { open: false });
    spans.get(next).focus();
  };
  const element = h("section.opinion", { "aria-label": "The opinion", onclick, onkeydown });

  function span(sentence) {
    const tone = tones[sentence.side];
    const made = h(
      `span.sentence${tone ? `.${tone}` : ""}${key.has(sentence) ? ".key" : ""}`,
      { tabindex: -1, "data-index": sentence.index },
      sentence.text,
    );
    if (tone) made.dataset.helps = `Helps the ${sideName(found, sentence.side)}: `;
    spans.set(sentence.index, made);
    return made;
  }

  /** One sentence at a time is a tab stop, and the arrow keys lead to the others. */
  function select(index) {
    for (const old of element.querySelectorAll("[tabindex='0']")) {
      old.tabIndex = -1;
      old.ariaCurrent = null;
    }
    selected = index;
    const stop = spans.get(index) ?? spans.values().next().value;
    if (stop) Object.assign(stop, { tabIndex: 0, ariaCurrent: spans.has(index) ? "true" : null });
  }

  function show(mode) {
    const picked = MODES[mode].pick(reading);
    spans.clear();
    element.classList.toggle("abridged", mode !== "all");
    element.classList.toggle("long", picked.length > LONG);
    fill(element, mode !== "all" && abridged(picked, sentences), opinions(picked, span, mode));
    select(selected);
  }

  const reveal = () => {
    if (spans.has(selected)) spans.get(selected).scrollIntoView({ block: "center" });
    else element.scrollIntoView();
  };
  const focus = (scroll) => {
    spans.get(selected)?.focus({ preventScroll: true });
    if (scroll) reveal();
  };
  return { element, show, select, focus, reveal, shows: (index) => spans.has(index) };
}

function abridged(picked, sentences) {
  const text = picked.length
    ? `${picked.length} of ${count(sentences.length, "sentence")}, from the court’s opinion only.`
    : "No such sentence was found, as when we cannot tell who won. Read the whole opinion.";
  return h("p.notice", { role: "status" }, text);
}

/** Consecutive items that have the same `by`. */
export function runs(items, by) {
  const found = [];
  for (const item of items) {
    if (found.length && by(found.at(-1)[0]) === by(item)) found.at(-1).push(item);
    else found.push([item]);
  }
  return found;
}

function opinions(sentences, span, mode) {
  return runs(sentences, ({ part }) => part).map((run) => {
    const { part } = run[0];
    const separate = SEPARATE_OPINIONS[part];
    // A page's footnotes come in the middle of the paragraph that runs over it.
    const paragraphs = Map.groupBy(run, ({ paragraph }) => paragraph).values();
    let page = null;
    const turn = (sentence) => {
      if (!sentence.page || sentence.page === page || sentence.footnote !== null) return null;
      page = sentence.page;
      return h("span.page", { title: `Page ${page}` }, `*${page} `);
    };
    return h(
      `div.${part}${separate ? ".separate" : ""}`,
      separate && h("h2", separate, h("span", " · not the opinion of the court")),
      Array.from(paragraphs, (each) => paragraph(each, span, turn, mode)),
    );
  });
}

function paragraph(sentences, span, turn, mode) {
  const [{ footnote, paragraph_number: number, role, text, part }] = sentences;
  const isNote = footnote !== null;
  const isHeading =
    sentences.every((one) => one.role === role) &&
    role === "boilerplate" &&
    part !== "head" &&
    text.length < HEADING_LENGTH;
  const mark = isNote ? `Note ${footnote}` : number && `¶ ${number}`;
  const pieces = sentences.map((sentence, place) => [
    place > 0 && (mode !== "all" && sentence.index > sentences[place - 1].index + 1 ? " … " : " "),
    turn(sentence),
    mode !== "all" && sentence.caution && h("span.tag.caution", sentence.caution),
    span(sentence),
  ]);
  const kind = isNote ? ".note" : isHeading ? ".heading" : "";
  return h(`p${kind}`, mark && h("span.page", `${mark} `), pieces);
}
