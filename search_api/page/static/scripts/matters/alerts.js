// Alerts of new rulings, and the saved searches that raise them.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button, toast } from "../feedback.js";
import { column, orNothing, resultCard } from "../results.js";
import { link, refresh } from "../router.js";
import { matterName, moment, partyName } from "../words.js";
import { newId } from "./editing.js";

const SHOWN = 5;
const EFFECTS = { helps: "Helps", hurts: "Hurts", matches: "Matches" };

export async function latestAlerts(matter) {
  return (await api.get("/alerts", { matter, order: "newest", limit: 100 })).alerts;
}

export function watchButton(request) {
  const id = newId(); // so that a second click saves nothing more
  return button(".quiet", "Alert me to new cases", async () => {
    await api.put(`/searches/${id}`, { ...request, stance: "any" });
    toast(
      "New cases on this question will appear under ",
      h("a", { href: link("matters") }, "Matters"),
    );
  });
}

export function alertList(alerts, { matters, searches = [] }) {
  const card = (alert) => {
    const matter = matters.find(({ id }) => id === alert.matter);
    const search = searches.find(({ id }) => id === alert.search);
    const lead = h(
      "p.given",
      h("strong", `${EFFECTS[alert.effect]} `),
      search ? searchName(search) : matter && matterName(matter),
      ` · ${moment(alert.created_at)}`,
    );
    return resultCard({ case: alert.case, sentences: alert.sentences }, { lead, matter });
  };
  const [newest, older] = [alerts.slice(0, SHOWN), alerts.slice(SHOWN)];
  return column(
    "plain",
    h("h2", "New rulings"),
    null,
    orNothing(newest.map(card), "None yet. New rulings that help or hurt will appear here."),
    older.length > 0 && h("details", h("summary", "Earlier alerts"), older.map(card)),
  );
}

function searchName({ name, query }) {
  return name ?? `“${query}”`;
}

export function watchedSearches(searches) {
  const row = ({ id, name, query, party, request }) =>
    h(
      "div.result.spread",
      h(
        "p",
        h(
          "a",
          { href: link("search", { ...request, query: null, stance: null, q: query }) },
          searchName({ name, query }),
        ),
        party && h("span.muted", ` for the ${partyName(party)}`),
      ),
      button(".quiet", "Stop watching", async () => {
        await api.delete(`/searches/${encodeURIComponent(id)}`);
        await refresh();
      }),
    );
  return column(
    "plain",
    h("h2", "Watched searches"),
    null,
    orNothing(searches.map(row), "None. On any search, choose “Alert me to new cases”."),
  );
}
