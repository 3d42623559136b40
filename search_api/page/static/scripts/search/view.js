// The search page: the form, and under it the answer or a place to start.

import { api } from "../api.js";
import { h } from "../dom.js";
import { failure } from "../feedback.js";
import { forumField, partyField } from "../pickers.js";
import { go, refresh } from "../router.js";
import { session } from "../session.js";
import { answer } from "./answer.js";
import { connectorHelp, welcome } from "./help.js";

export async function searchView(values) {
  const state = Object.fromEntries([...values.keys()].map((name) => [name, values.getAll(name)]));
  const query = values.get("q")?.trim();
  // A link with a query is taken as it is, so that it shows everyone the same thing.
  const [party, forum] = ["party", "forum"].map((name) =>
    query ? values.get(name) : session.get(name),
  );
  const box = h("input", {
    id: "query",
    name: "q",
    type: "search",
    value: query,
    required: true,
    autocomplete: "off",
    "aria-label": "Search the case law",
    placeholder: "A question, keywords, a sentence, a case name or a citation",
  });
  const form = searchForm(box, party, forum, state);
  if (!query) {
    const coverage = await api.get("/coverage");
    const content = h("div.opening", h("h1", "Find the sentence that decided it"), form);
    content.append(welcome(coverage));
    return { title: "Search", content, shown: () => box.focus() };
  }
  const view = { title: "Search" };
  const body = await answer(state).then(
    (found) => {
      view.keep = true;
      return found;
    },
    (error) => {
      const position = error.problem?.position;
      if (position !== undefined) view.shown = () => pointAt(box, position);
      return failure(error, { retry: refresh });
    },
  );
  return Object.assign(view, { content: h("div", h("h1.unseen", "Search results"), form, body) });
}

function pointAt(box, position) {
  const offset = [...box.value].slice(0, position).join("").length;
  box.focus();
  box.setSelectionRange(offset, offset + 1);
}

function searchForm(box, party, forum, state) {
  const onsubmit = (event) => {
    event.preventDefault();
    const { q, party, forum } = Object.fromEntries(new FormData(form));
    session.set({ party, forum });
    if (matchMedia("(pointer: coarse)").matches) box.blur(); // or the keyboard hides the answer
    // Filters belong to the question that they narrowed, and a result to the party that had it.
    const kept = q === state.q?.[0] ? { ...state, result: null } : {};
    go("search", { ...kept, q, party, forum });
  };
  const onchange = ({ target }) => {
    if (target.name === "party" && state.q && box.value) form.requestSubmit();
  };
  const form = h(
    "form.search",
    { role: "search", onsubmit, onchange },
    h("div.query", box, h("button.primary", "Search")),
    h("div.settings", partyField(party, { id: "party" }), forumField(forum), connectorHelp()),
  );
  return form;
}
