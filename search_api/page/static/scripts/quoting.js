// Copying a quotation with its citation.

import { h } from "./dom.js";
import { button, dialog, toast } from "./feedback.js";

/** Whatever would make the quotation misleading goes with it, in brackets. */
function quotation(found, sentence) {
  // The citation itself names a separate opinion.
  const caution = sentence.part === "majority" && sentence.caution;
  const notes = [caution, ...(found.warnings ?? []).map(({ text }) => text)].filter(Boolean);
  const bracketed = notes.map((note) => ` [${note}]`).join("");
  return `“${sentence.text}” ${sentence.citation.replace(/\.$/, "")}.${bracketed}`;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Quotation and citation copied.");
  } catch {
    // Browsers keep the clipboard from a page that is served over plain HTTP.
    const box = h("textarea", { readonly: true, rows: 8, "aria-label": "Quotation" }, text);
    dialog("Copy this quotation", box);
    box.select();
  }
}

export function copyButton(found, sentence) {
  return button(".quiet", "Copy quotation", () => copy(quotation(found, sentence)));
}
