// Checking a draft: for each proposition, the best authority for and against.

import { api, queryString } from "./api.js";
import { caseLink, warningsOf } from "./cases.js";
import { h } from "./dom.js";
import { form, load } from "./feedback.js";
import { dropZone, field, forumField, partyField } from "./pickers.js";
import { column, orNothing, resultCard } from "./results.js";
import { session } from "./session.js";
import { count } from "./words.js";

// A draft is privileged, so it stays in this tab's memory and out of the address.
let draft = "";

export async function draftView() {
  const findings = h("div.stack");
  const client = partyField(session.get("party"), { required: true });
  const choice = client.querySelector("select");
  const forum = forumField(session.get("forum"));
  const options = () => ({
    party: choice.value,
    forum: forum.querySelector("input").value || null,
  });
  let dropped = null; // a file that waits for the client to be chosen
  const check = (request, what) => {
    session.set(options());
    return load(findings, async () => report(await request(), what), `Checking ${what}…`);
  };
  const checkText = () =>
    check(() => api.post("/draft-check", { text: draft, ...options() }), "your draft");
  const checkFile = ([file]) => {
    dropped = choice.reportValidity() ? null : file;
    if (dropped || !file) return;
    const body = new FormData();
    body.append("file", file);
    check(() => api.post(`/draft-check/file${queryString(options())}`, body), file.name);
  };
  choice.addEventListener("change", () => dropped && checkFile([dropped]));
  const oninput = ({ target }) => (draft = target.value);
  const content = h(
    "div.stack",
    h("h1", "Check a draft"),
    h("p.lede", "See what supports each proposition, and what your opponent will cite."),
    form(
      ".card.stack",
      checkText,
      h(
        "div.paste-or-drop",
        field("Your draft", h("textarea", { rows: 6, required: true, oninput }, draft)),
        dropZone("Or drop a brief here", "Word, PDF or text. It is not kept.", checkFile),
      ),
      h("div.settings", client, forum, h("button.primary", "Check the draft")),
    ),
    findings,
  );
  return { title: "Check a draft", keep: true, content };
}

function report({ propositions, cited, unchecked, notice }, what) {
  const uncited = new Set(
    propositions
      .flatMap(({ adverse }) => adverse)
      .filter((authority) => !authority.cited)
      .map(({ case: found }) => `${found.collection}/${found.id}`),
  );
  const summary =
    `${count(propositions.length, "proposition")} checked in ${what}. ` +
    `We found ${count(uncited.size, "possibly adverse case")} that it does not cite.`;
  return [
    h("p.lede", { role: "status" }, summary),
    unchecked > 0 &&
      h(
        "p.notice",
        `${count(unchecked, "further proposition")} went unchecked. Check the rest separately.`,
      ),
    cited.length > 0 && citations(cited),
    propositions.map(proposition),
    h("p.small-print", notice),
  ];
}

function citations(cited) {
  const row = ({ citation, case: found }) =>
    h(
      "li",
      found ? [caseLink(found), `, ${citation}. ${found.result}.`] : citation,
      found ? warningsOf(found) : h("span.muted", " is not loaded here, so it was not checked."),
    );
  const open = cited.some(({ case: found }) => found?.warnings.length);
  return h(
    "details.card",
    { open },
    h("summary", h("h2", `The draft cites ${count(cited.length, "case")}`)),
    h("ul", cited.map(row)),
  );
}

function proposition({ text, supporting, adverse }, place) {
  const card = ({ case: found, sentence, note, cited }) => {
    const tags = cited
      ? h("span.tag", "In your draft")
      : h("span.tag.caution", "Not in your draft");
    return resultCard({ case: found, sentences: [sentence], note }, { tags });
  };
  const list = (tone, title, found) =>
    column(tone, h("h3", title), null, orNothing(found.map(card), "None among the loaded cases."));
  return h(
    "section.issue",
    h("h2", h("span.muted", `${place + 1}. `), text),
    h("div.pair", list("for", "Supporting", supporting), list("against", "Adverse", adverse)),
  );
}
