// What the search page says when it has no results to show, and its help on connectors.

import { h } from "../dom.js";
import { button, dialog } from "../feedback.js";
import { link } from "../router.js";
import { capitalised, holdings, partyName } from "../words.js";
import { isFiltered, withoutFilters } from "./filters.js";

const EXAMPLES = [
  ["employer", "Is timing alone enough to prove retaliation?"],
  ["accused", "warrantless car search, odor of marijuana"],
  ["insurer", '"duty to defend" /p exclusion'],
  ["government", "qualified immunity excessive force"],
];

const CONNECTORS = [
  ['"duty to defend"', "The exact phrase"],
  ["lease & mold", "Both, anywhere in the opinion"],
  ["taser or baton", "Either"],
  ["waiver /s notice", "In the same sentence"],
  ["waiver /p notice", "In the same paragraph"],
  ["breach /5 warranty", "Within five words; also w/5"],
  ["probable +3 cause", "The first up to three words before the second; also pre/3"],
  ["retaliat!", "Any ending"],
  ["wom*n", "Any one letter"],
  ["search % consent", "The first but not the second"],
];

export function connectorHelp() {
  const rows = CONNECTORS.map(([typed, meaning]) =>
    h("tr", h("td", h("code", typed)), h("td", meaning)),
  );
  return button(".quiet", "Terms and connectors", () =>
    dialog(
      "Terms and connectors",
      h("p", "Plain words need no connectors. Use one, and the search is for exact terms."),
      h("table", h("thead", h("tr", h("th", "Type"), h("th", "To find"))), h("tbody", rows)),
    ),
  );
}

function library(text) {
  return h("a", { href: link("library") }, text);
}

export function welcome(coverage) {
  if (!coverage.cases) {
    return h("p.notice", "No opinions are loaded yet. ", library("Add some in the library"), ".");
  }
  const examples = EXAMPLES.map(([party, q]) =>
    h(
      "li",
      h(
        "a",
        { href: link("search", { q, party }) },
        h("span.muted", `${capitalised(partyName(party))}: `),
        q,
      ),
    ),
  );
  return h(
    "div.welcome",
    h("h2", "Try a search"),
    h("ul", examples),
    h("p.muted", "Every result is a court’s own text. ", library(holdings(coverage)), "."),
  );
}

export function nothingFound(state, coverage) {
  if (!coverage.cases) return welcome(coverage);
  const retry = (values, text) => h("li", h("a", { href: link("search", values) }, text));
  return h(
    "div.card.stack",
    h("h2", "No loaded case answers this search"),
    h("p", "That does not mean that there is no authority. You could:"),
    h(
      "ul",
      isFiltered(state) && retry(withoutFilters(state), "Remove the filters"),
      state.party &&
        retry({ ...state, party: null, result: null }, "Search cases between any parties"),
      !state.separate_opinions &&
        retry({ ...state, separate_opinions: "yes" }, "Include dissents and concurrences"),
      h("li", "Use fewer terms, or put the question in plain words"),
      h("li", library("See which courts and years are loaded")),
    ),
  );
}
