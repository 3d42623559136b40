// The filters beside a search's results.

import { h } from "../dom.js";
import { field } from "../pickers.js";
import { go, link } from "../router.js";
import { capitalised, courtName, number } from "../words.js";

const SHOWN = 5;
const FACETS = {
  court: "Court",
  level: "Level of court",
  jurisdiction: "Jurisdiction",
  posture: "Ruling at stake",
  case_type: "Type of case",
  publication: "Publication",
  collection: "Collection",
};
const TYPED = { date_from: "From", date_to: "To", judge: "Judge", party_name: "Party’s name" };
const OTHERS = { result: "Result", separate_opinions: "With dissents and concurrences" };

// What each value was last called, for a filter that leaves no case to name it.
const names = new Map();
let opened = false; // on a narrow screen

export function filtersOf(state) {
  const given = (filters, read) =>
    Object.keys(filters)
      .filter((name) => state[name])
      .map((name) => [name, read(state[name])]);
  return Object.fromEntries([
    ...given({ ...FACETS, result: "" }, (values) => values),
    ...given(TYPED, ([value]) => value),
    ["separate_opinions", Boolean(state.separate_opinions)],
  ]);
}

export function withoutFilters({ q, party, forum }) {
  return { q, party, forum };
}

export function isFiltered(state) {
  return Object.keys({ ...FACETS, ...TYPED, result: "" }).some((name) => state[name]);
}

/** The counts are those of the given pages together. */
export function filterPanel(state, pages) {
  const onsubmit = (event) => {
    event.preventDefault();
    go("search", { ...state, ...Object.fromEntries(new FormData(event.target)) });
  };
  const typed = (name, placeholder) =>
    field(TYPED[name], h("input", { id: name, name, placeholder, value: state[name]?.[0] }));
  const wide = matchMedia("(min-width: 68rem)").matches;
  return h(
    "details.filters",
    { open: wide || opened, ontoggle: ({ target }) => (opened = target.open && !wide) },
    h("summary", "Filters"),
    tick(state, "separate_opinions", "yes", OTHERS.separate_opinions),
    Object.keys(FACETS).map((facet) => facetOf(state, facet, pages)),
    h(
      "form.stack",
      { onsubmit },
      h("div.dates", typed("date_from", "Year"), typed("date_to", "Year")),
      typed("judge"),
      typed("party_name"),
      h("button", { id: "apply" }, "Apply"),
    ),
  );
}

function facetOf(state, facet, pages) {
  const totals = new Map((state[facet] ?? []).map((value) => [value, 0]));
  for (const { value, name, count } of pages.flatMap(({ counts }) => counts?.[facet] ?? [])) {
    totals.set(value, (totals.get(value) ?? 0) + count);
    names.set(`${facet} ${value}`, name);
  }
  if (totals.size < 2 && !state[facet]) return null;
  const chosen = (value) => Number(state[facet]?.includes(value) ?? false);
  const ticks = [...totals]
    .sort((one, other) => chosen(other[0]) - chosen(one[0]) || other[1] - one[1])
    .map(([value, total]) => tick(state, facet, value, nameOf(facet, value), number(total)));
  const rest = ticks.splice(SHOWN);
  return h(
    "fieldset",
    h("legend", FACETS[facet]),
    ticks,
    rest.length > 0 && h("details", h("summary", `${rest.length} more`), rest),
  );
}

function nameOf(facet, value) {
  const name = names.get(`${facet} ${value}`) ?? value.replaceAll("_", " ");
  return capitalised(courtName(name));
}

function without(state, name, value) {
  return { ...state, [name]: state[name]?.filter((one) => one !== value) };
}

function tick(state, name, value, label, total) {
  const checked = state[name]?.includes(value);
  const next = checked
    ? without(state, name, value)
    : { ...state, [name]: [state[name], value].flat() };
  const onchange = () => go("search", next);
  return h(
    "label.tick",
    h("input", { type: "checkbox", id: `${name}-${encodeURIComponent(value)}`, checked, onchange }),
    h("span", label),
    total && h("span.count", total),
  );
}

export function activeFilters(state) {
  const chips = Object.entries({ ...FACETS, ...TYPED, result: OTHERS.result }).flatMap(
    ([name, label]) =>
      (state[name] ?? []).map((value) => {
        const text = `${label}: ${nameOf(name, value)}`;
        const href = link("search", without(state, name, value));
        return h("a.chip", { href, "aria-label": `Remove the filter ${text}` }, text);
      }),
  );
  return chips.length > 0 && h("p.tags", chips);
}
