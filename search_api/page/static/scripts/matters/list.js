// The firm's matters, with its alerts and the searches that it watches.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button } from "../feedback.js";
import { orNothing } from "../results.js";
import { link } from "../router.js";
import { count, matterName, partyName } from "../words.js";
import { alertList, latestAlerts, watchedSearches } from "./alerts.js";
import { editMatter } from "./editing.js";

export async function mattersView() {
  const [matters, searches, alerts] = await Promise.all([
    api.all("/matters", "matters"),
    api.all("/searches", "searches"),
    latestAlerts(),
  ]);
  const cards = matters.map((matter) =>
    h(
      "article.card",
      h("h2", h("a", { href: link("matter", { id: matter.id }) }, matterName(matter))),
      h("p.muted", `For the ${partyName(matter.party)} · ${count(matter.issues.length, "issue")}`),
    ),
  );
  const content = h(
    "div.stack",
    h(
      "div.spread",
      h("h1", "Matters"),
      button(".primary", "New matter", () => editMatter()),
    ),
    h(
      "div.pair",
      orNothing(cards, "No matters yet. A matter keeps your pins, and watches for new rulings."),
    ),
    h("div.pair", alertList(alerts, { matters, searches }), watchedSearches(searches)),
  );
  return { title: "Matters", content };
}
