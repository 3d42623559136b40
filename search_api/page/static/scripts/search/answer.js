// The answer to a search: the governing rule, then authority for and against side by side.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button } from "../feedback.js";
import { watchButton } from "../matters/alerts.js";
import { select } from "../pickers.js";
import { column, orNothing, resultCard } from "../results.js";
import { go, link } from "../router.js";
import { NOT_A_CITATOR, count, holdings, number, partyName } from "../words.js";
import { activeFilters, filterPanel, filtersOf } from "./filters.js";
import { nothingFound } from "./help.js";

const PAGE = 6;
const RULES = 2;
const LOOK_UPS = ["name", "citation", "docket"];
const SORTS = [
  ["", "Best match"],
  ["newest", "Newest first"],
  ["oldest", "Oldest first"],
  ["cited", "Most cited"],
];

/** `state` holds the address's values, each as a list. */
export async function answer(state) {
  const [party, forum, sort] = [state.party?.[0], state.forum?.[0], state.sort?.[0]];
  const request = { query: state.q[0], party, forum, sort, ...filtersOf(state) };
  const ask = async (more) => {
    const asked = { ...request, limit: PAGE, ...more };
    return { asked, ...(await api.post("/search", asked)) };
  };
  const sided = party && !state.result;
  const requests = sided
    ? [
        { stance: "for", counts: true },
        { stance: "against", counts: true },
        { stance: "rule", sort: undefined, limit: RULES, sentences: 1 },
      ]
    : [{ stance: "any", counts: true, limit: 2 * PAGE }];
  let [coverage, ...pages] = await Promise.all([api.get("/coverage"), ...requests.map(ask)]);
  // Someone who names a case wants that case, whoever won it.
  if (sided && LOOK_UPS.includes(pages[0].reading.kind)) {
    pages = [await ask({ stance: "any", counts: true })];
  }
  const [{ reading, unknown_outcomes: unknown }] = pages;
  const found = pages.some(({ results }) => results.length);
  const lists = pages.length > 1 ? sides(party, ...pages) : everything(party, pages[0]);
  return h(
    "div.answer",
    filterPanel(state, pages.slice(0, 2)),
    h(
      "div.findings",
      h(
        "div.spread.summary",
        h("p.muted", { role: "status" }, `${reading.explanation} Searched ${holdings(coverage)}.`),
        h("div.actions", watchButton(request), found && sorter(state)),
      ),
      activeFilters(state),
      [...new Set(pages.flatMap(({ notices }) => notices))].map((text) => h("p.notice", text)),
      found ? lists : nothingFound(state, coverage),
      sided && unknown > 0 && setAside(state, unknown),
      found && h("p.small-print", NOT_A_CITATOR),
    ),
  );
}

function sides(party, supporting, adverse, rule) {
  const client = `the ${partyName(party)}`;
  const none = (stance) => `Nothing loaded here is ${stance} ${client} on this point.`;
  return [
    rule.results.length > 0 &&
      column(
        "rule",
        h("h2", "The governing rule"),
        null,
        h(
          "div.pair",
          rule.results.map((result) => resultCard({ ...result, party: null })),
        ),
      ),
    h(
      "div.pair",
      column("for", h("h2", `For ${client}`), total(supporting), paged(supporting, none("for"))),
      column(
        "against",
        h("h2", `Against ${client}`),
        total(adverse),
        paged(adverse, none("against")),
      ),
    ),
  ];
}

function everything(party, page) {
  const suggest = !party && !LOOK_UPS.includes(page.reading.kind);
  return [
    suggest && h("p.notice", "Say whom you act for, and these divide into for and against."),
    column("plain", h("h2", "Cases"), total(page), paged(page)),
  ];
}

function total({ total, total_is: kind }) {
  return kind === "exact" || total < 2 ? count(total, "case") : `${number(total)} closest cases`;
}

function paged(page, empty) {
  let cursor = page.next_cursor;
  const list = h(
    "div",
    orNothing(
      page.results.map((result) => resultCard(result)),
      empty,
    ),
  );
  const more = button(".more", "Show more", async () => {
    const next = await api.post("/search", { ...page.asked, cursor });
    const cards = next.results.map((result) => resultCard(result));
    list.append(...cards);
    cards[0]?.querySelector("a").focus({ preventScroll: true });
    cursor = next.next_cursor;
    if (!cursor) more.remove();
  });
  return [list, cursor && more];
}

function sorter(state) {
  const onchange = ({ target }) => go("search", { ...state, sort: target.value });
  return select({ id: "sort", "aria-label": "Order", onchange }, SORTS, state.sort?.[0]);
}

function setAside(state, unknown) {
  return h(
    "p.notice",
    `We could not tell who won in ${count(unknown, "other matching case")}. `,
    h("a", { href: link("search", { ...state, result: "unknown" }) }, "Show them"),
  );
}
