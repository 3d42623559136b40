// Precedents: the cases most like some facts, or like another case, split by who won.

import { api } from "./api.js";
import { caseLink, casePath } from "./cases.js";
import { h } from "./dom.js";
import { fateBar, fateLegend, neighbourList } from "./fates.js";
import { form, load } from "./feedback.js";
import { field, partyField } from "./pickers.js";
import { column, orNothing, resultCard } from "./results.js";
import { session } from "./session.js";
import { NOT_A_CITATOR, count, partyName, sideName } from "./words.js";

const CHARTED = 4;

// Facts are privileged and long, so they stay in this tab's memory and out of the address.
let facts = "";

export async function precedentsView(values) {
  const findings = h("div.stack");
  const page = (...top) => ({
    title: "Precedents",
    keep: true,
    content: h("div.stack", h("h1", "Precedents"), top, findings),
  });
  const find = (request, client) =>
    load(
      findings,
      async () => answer(await api.post("/precedents", request), client),
      "Comparing…",
    );
  if (values.has("id")) {
    const { collection, id } = Object.fromEntries(values);
    const { case: found } = await api.get(`${casePath({ collection, id })}/digest`);
    find({ collection, id }, sideName(found, "petitioner"));
    return page(h("p.lede", "Cases like ", caseLink(found), "."));
  }
  const submit = (fields) => {
    const party = fields.get("party");
    session.set({ party });
    return find({ text: facts, party }, partyName(party));
  };
  const oninput = ({ target }) => (facts = target.value);
  return page(
    h(
      "p.lede",
      "Set out your facts or your argument, and see how the cases most like it came out.",
    ),
    form(
      ".card.stack",
      submit,
      field("Your facts or argument", h("textarea", { rows: 5, required: true, oninput }, facts)),
      h(
        "div.settings",
        partyField(session.get("party"), { required: true }),
        h("button.primary", "Find precedents"),
      ),
    ),
  );
}

function answer(reply, client) {
  const list = (tone, title, cases) =>
    column(
      tone,
      h("h2", title),
      count(cases.length, "case"),
      orNothing(cases.map(precedent), "No loaded case is close enough."),
    );
  const others = [
    reply.mixed.length > 0 && list("plain", "Each side won in part", reply.mixed),
    reply.unknown.length > 0 && list("plain", "Other close cases", reply.unknown),
  ];
  return [
    reply.left_out > 0 &&
      h(
        "p.notice",
        `Only the weightiest ${count(reply.sentences.length, "sentence")} were compared.`,
      ),
    chart(reply),
    h(
      "div.pair",
      list("for", `The ${client} won`, reply.won),
      list("against", `The ${client} lost`, reply.lost),
    ),
    h("div.pair", others),
    h("p.small-print", NOT_A_CITATOR),
  ];
}

function precedent({ case: found, pairs }) {
  const lead = h("p.given", "Like ", h("q", pairs[0].given));
  return resultCard({ case: found, sentences: pairs.map(({ sentence }) => sentence) }, { lead });
}

function chart({ sentences }) {
  const rows = sentences
    .filter((sentence) => sentence.neighbours_distribution)
    .map(({ text, neighbours, neighbours_distribution: shares }) =>
      h(
        "details.fate-row",
        h("summary", h("span", text), fateBar(shares)),
        neighbourList(neighbours.slice(0, 5)),
      ),
    );
  const rest = rows.splice(CHARTED);
  return (
    rows.length > 0 &&
    h(
      "section.card.stack",
      h("h2", "How like sentences fared"),
      fateLegend(),
      h("div", rows),
      rest.length > 0 && h("details", h("summary", count(rest.length, "more sentence")), rest),
      h(
        "p.small-print",
        "This describes the loaded cases. It does not forecast the result of yours.",
      ),
    )
  );
}
