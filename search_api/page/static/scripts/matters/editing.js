// A matter's form.

import { api } from "../api.js";
import { h } from "../dom.js";
import { dialog, form } from "../feedback.js";
import { field, forumField, partyField } from "../pickers.js";
import { go } from "../router.js";
import { session } from "../session.js";

export function matterPath(id) {
  return `/matters/${encodeURIComponent(id)}`;
}

export function matterFields({ name, party, forum, issues = [], alerts = true }) {
  return [
    field("Name of the matter", h("input", { name: "name", value: name, required: true })),
    partyField(party, { required: true }),
    forumField(forum),
    field(
      "Issues",
      h("textarea", { name: "issues", rows: 4, required: true }, issues.join("\n")),
      "In plain words, one to a line.",
    ),
    h(
      "label.tick",
      h("input", { type: "checkbox", name: "alerts", checked: alerts }),
      "Alert me when a new ruling helps or hurts",
    ),
  ];
}

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export async function saveMatter(fields, id = newId()) {
  const matter = await api.put(matterPath(id), {
    name: fields.get("name").trim(),
    party: fields.get("party"),
    forum: fields.get("forum").trim() || null,
    issues: fields
      .get("issues")
      .split("\n")
      .map((issue) => issue.trim())
      .filter(Boolean),
    alerts: fields.has("alerts"),
  });
  session.set({ matter: { id, name: matter.name } });
  return matter;
}

export function editMatter(matter = {}) {
  const submit = async (fields) => {
    const { id } = await saveMatter(fields, matter.id);
    element.close();
    go("matter", { id });
  };
  const element = dialog(
    matter.id ? "Edit the matter" : "New matter",
    form(".stack", submit, matterFields(matter), h("div.actions", h("button.primary", "Save"))),
  );
}
