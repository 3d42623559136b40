// Pinning a sentence. The first pin asks for the matter, and the later ones take one click.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button, dialog, form, toast } from "../feedback.js";
import { field, select } from "../pickers.js";
import { link } from "../router.js";
import { session } from "../session.js";
import { matterName } from "../words.js";
import { matterFields, matterPath, saveMatter } from "./editing.js";

export function pinButton(found, sentence, matter) {
  const pin = {
    collection: found.collection,
    case_id: found.id,
    sentence: sentence.index,
    text: sentence.text,
  };
  return button(".quiet", "Pin to matter", async () => {
    const target = matter ?? session.get("matter");
    if (!target) return choose(pin);
    try {
      await pinTo(target, pin);
    } catch (error) {
      if (error.problem?.status !== 404 || matter) throw error;
      await choose(pin); // the remembered matter has been deleted
    }
  });
}

async function pinTo(matter, pin) {
  const saved = await api.post(`${matterPath(matter.id)}/pins`, pin);
  session.set({ matter: { id: matter.id, name: matter.name } });
  pinsChanged();
  const remove = () => api.delete(`${matterPath(matter.id)}/pins/${saved.id}`);
  toast(
    "Pinned to ",
    h("a", { href: link("matter", { id: matter.id }) }, matterName(matter)),
    button("", "Move", () =>
      choose({ ...pin, note: saved.note }, (to) => to.id !== matter.id && remove()),
    ),
  );
}

/** A matter's page, if one is on screen, lists its pins again. */
function pinsChanged() {
  document.querySelector(".pins")?.dispatchEvent(new Event("pinned"));
}

async function choose(pin, then) {
  const matters = await api.all("/matters", "matters");
  const finish = async (matter) => {
    await pinTo(matter, pin);
    await then?.(matter);
    pinsChanged();
    element.close();
  };
  const existing = form(
    ".stack",
    (fields) => finish(matters.find(({ id }) => id === fields.get("matter"))),
    field(
      "Matter",
      select(
        { name: "matter" },
        matters.map((one) => [one.id, matterName(one)]),
      ),
    ),
    h("div.actions", h("button.primary", "Pin")),
  );
  const fresh = form(
    ".stack",
    async (fields) => finish(await saveMatter(fields)),
    matterFields(searchedFor()),
    h("div.actions", h("button.primary", "Open the matter and pin")),
  );
  const element = dialog(
    "Pin to a matter",
    matters.length ? [existing, h("details", h("summary", "A new matter"), fresh)] : fresh,
  );
}

/** A new matter starts from the search that is on screen. */
function searchedFor() {
  const values = new URLSearchParams(location.hash.split("?")[1]);
  const issues = values.getAll("q");
  return { party: values.get("party") ?? session.get("party"), forum: values.get("forum"), issues };
}
