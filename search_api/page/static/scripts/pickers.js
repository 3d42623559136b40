// The fields that several forms share.

import { h } from "./dom.js";
import { session } from "./session.js";
import { capitalised, partyName } from "./words.js";

let fields = 0;

export function field(label, control, hint) {
  control.id ||= `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

/** `options` is a list of [value, name]. */
export function select(attributes, options, chosen) {
  return h("select", attributes, optionsOf(options, chosen));
}

function optionsOf(options, chosen) {
  return options.map(([value, name]) => h("option", { value, selected: value === chosen }, name));
}

export function partyField(chosen, { id, required = false } = {}) {
  const { kinds, roles } = session.choices;
  const named = (parties) => parties.map((party) => [party, capitalised(partyName(party))]);
  const byName = (one, other) => one[1].localeCompare(other[1]);
  // A link or a host application may use any of the other words that the API knows.
  const unlisted = chosen && ![...kinds, ...roles].includes(chosen) ? [chosen] : [];
  const control = h(
    "select",
    { id, name: "party", required },
    optionsOf([["", required ? "Choose…" : "No one in particular"], ...named(unlisted)], chosen),
    h("optgroup", { label: "A kind of client" }, optionsOf(named(kinds).sort(byName), chosen)),
    h("optgroup", { label: "A place in the case" }, optionsOf(named(roles), chosen)),
  );
  return field("I act for…", control);
}

export function forumField(chosen) {
  const { forums } = session.choices;
  const listId = `forums-${++fields}`;
  const control = h("input", {
    name: "forum",
    list: listId,
    value: chosen,
    placeholder: "Such as N.D. Ill.",
    autocomplete: "off",
  });
  const list = forums.map(({ name, abbreviation }) => h("option", { value: name }, abbreviation));
  const element = field("Forum", control);
  element.append(h("datalist", { id: listId }, list));
  return element;
}

/** A place to drop files, which also opens the file chooser. */
export function dropZone(label, hint, take, { multiple = false } = {}) {
  const input = h("input.unseen", {
    type: "file",
    multiple,
    onchange: () => {
      take([...input.files]);
      input.value = "";
    },
  });
  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
  };
  const ondrop = async (event) => {
    hover(false)(event);
    const found = [...event.dataTransfer.items]
      .filter(({ kind }) => kind === "file")
      .map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? filesOf(entry) : item.getAsFile();
      });
    take((await Promise.all(found)).flat());
  };
  const zone = h(
    "label.drop",
    { ondragover: hover(true), ondragleave: hover(false), ondrop },
    input,
    h("strong", label),
    h("span.muted", hint),
  );
  return zone;
}

async function filesOf(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((...ends) => entry.file(...ends))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesOf(child)));
  }
}
