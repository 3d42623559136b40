// The answer to a search: the governing rule, then authority for and against side by side.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button } from "../feedback.js";
import { watchButton } from "../matters/alerts.js";
import { select } from "../pickers.js";
import { column, orNothing, resultCard } from "../results.js";
import { go } from "../router.js";
import { NOT_A_CITATOR, count, holdings, number, partyName } from "../words.js";
import { activeFilters, filterPanel, filtersOf } from "./filters.js";
import { nothingFound } from "./help.js";
import { criminalDefendants, noticesOf } from "./notices.js";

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
  const [{ reading }] = pages;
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
      noticesOf(state, pages),
      found ? lists : nothingFound(state, coverage),
      found && h("p.small-print", NOT_A_CITATOR),
    ),
  );
}

function sides(party, supporting, adverse, rule) {
  const client = `the ${partyName(party)}`;
  const none = (stance) => `Nothing loaded here is ${stance} ${client} on this point.`;
  const jump = (tone, text) =>
    button("", text, () => document.querySelector(`.column.${tone}`).scrollIntoView());
  return [
    h(
      "div.jumps",
      jump("for", `For (${number(supporting.total)})`),
      jump("against", `Against (${number(adverse.total)})`),
    ),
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

function total(page) {
  const exact = page.total_is === "exact" || page.total < 2;
  const cases = exact ? count(page.total, "case") : `${number(page.total)} closest cases`;
  const criminal = criminalDefendants(page);
  return criminal && criminal < page.total ? `${cases}, ${number(criminal)} criminal` : cases;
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
