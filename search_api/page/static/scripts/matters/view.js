// One matter: its pins, its alerts, and the best authority on each of its issues.

import { api } from "../api.js";
import { readerLink, typeset } from "../cases.js";
import { h } from "../dom.js";
import { button, confirmThen, form, load, toast } from "../feedback.js";
import { column, orNothing, resultCard } from "../results.js";
import { go, link } from "../router.js";
import { session } from "../session.js";
import { capitalised, count, matterName, partyName } from "../words.js";
import { alertList, latestAlerts } from "./alerts.js";
import { editMatter, matterPath } from "./editing.js";

const EFFECTS = { helps: "Helps your client.", hurts: "Hurts your client.", neutral: "" };
const CHANGES = {
  revised: "The court has revised these words since they were pinned.",
  withdrawn: "This case is no longer loaded.",
};

export async function matterView(values) {
  const id = values.get("id");
  const path = matterPath(id);
  const [matter, alerts] = await Promise.all([api.get(path), latestAlerts(id)]);
  const name = matterName(matter);
  session.set({ matter: { id, name } });
  const pins = h("div.pins", { onpinned: () => showPins() });
  const showPins = () =>
    load(pins, async () => pinList(await api.all(`${path}/pins`, "pins"), path, showPins));
  await showPins();
  const authority = h("div.stack");
  load(authority, async () => issues(await api.post(`${path}/authority`, { limit: 3 }), matter));
  const client = [`For the ${partyName(matter.party)}`, matter.forum];
  const content = h(
    "div.stack",
    h(
      "div.spread",
      h("div", h("h1", name), h("p.muted", client.filter(Boolean).join(" · "))),
      h(
        "div.actions",
        button(".primary", "Memo (Word)", () => api.download(`${path}/memo.docx`, `${name}.docx`)),
        button("", "Pins (CSV)", () => api.download(`${path}/pins.csv`, `${name}.csv`)),
        button("", "Edit", () => editMatter(matter)),
        button("", "Delete", () => askToDelete(name, path)),
      ),
    ),
    h("div.pair", pins, alertList(alerts, { matters: [matter] })),
    authority,
  );
  return { title: "Matter", section: "matters", content };
}

function askToDelete(name, path) {
  const consequence = `“${name}” will be deleted for good, with its pins, notes and alerts.`;
  confirmThen("Delete this matter?", consequence, "Delete the matter", async () => {
    await api.delete(path);
    session.set({ matter: null });
    go("matters");
  });
}

function pinList(pins, path, changed) {
  const card = (pin) => {
    const again = { collection: pin.collection, case_id: pin.case_id, sentence: pin.sentence };
    const href = readerLink({ collection: pin.collection, id: pin.case_id }, pin.sentence);
    const isCurrent = pin.status === "current";
    const saveNote = async (fields) => {
      await api.post(`${path}/pins`, { ...again, note: fields.get("note") });
      toast("Note saved.");
    };
    const remove = async () => {
      await api.delete(`${path}/pins/${pin.id}`);
      await changed();
    };
    return h(
      "article.result",
      h("blockquote", pin.quotation),
      h("p.what", h("strong", EFFECTS[pin.effect]), pin.result && ` ${pin.result}.`),
      pin.caution && h("p.not-the-court", `${pin.caution}.`),
      h("p.source", h("a", { href }, typeset(pin.citation, pin.case_name))),
      [CHANGES[pin.status], ...pin.warnings].map((text) => text && h("p.warning", text)),
      form(
        ".note-form",
        saveNote,
        h(
          "textarea",
          {
            name: "note",
            rows: 1,
            "aria-label": "Note",
            placeholder: "Add a note",
            onchange: ({ target }) => target.form.requestSubmit(),
            readonly: !isCurrent,
          },
          pin.note,
        ),
        h(
          "div.actions",
          isCurrent && h("button.quiet", "Save the note"),
          button(".quiet", "Unpin", remove),
        ),
      ),
    );
  };
  return column(
    "rule",
    h("h2", "Pinned"),
    count(pins.length, "quotation"),
    orNothing(
      pins.map(card),
      "Nothing yet. Pin a sentence below, from a search, or while reading.",
    ),
  );
}

function issues(reply, matter) {
  const { party, forum } = matter;
  const list = (tone, title, results) =>
    column(
      tone,
      h("h3", `${title} the ${partyName(party)}`),
      null,
      orNothing(
        results.map((result) => resultCard(result, { matter })),
        "None among the loaded cases.",
      ),
    );
  const sections = reply.issues.map(({ issue, supporting, adverse }) =>
    h(
      "section.issue",
      h(
        "div.spread",
        h("h2", capitalised(issue)),
        h("a.quiet", { href: link("search", { q: issue, party, forum }) }, "Search this issue"),
      ),
      h("div.pair", list("for", "For", supporting), list("against", "Against", adverse)),
    ),
  );
  return [sections, h("p.small-print", reply.notice)];
}
