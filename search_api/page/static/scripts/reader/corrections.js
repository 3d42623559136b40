// Correcting who won or a sentence's label, and undoing that.

import { api } from "../api.js";
import { h } from "../dom.js";
import { button, dialog, form, toast } from "../feedback.js";
import { field, select } from "../pickers.js";
import { refresh } from "../router.js";
import { session } from "../session.js";
import { ROLES, sideName } from "../words.js";

const SIDES = ["petitioner", "respondent"];

function sideOptions(found) {
  return SIDES.map((side) => {
    const { name } = found[side];
    return [side, `The ${sideName(found, side)}${name ? ` (${name})` : ""}`];
  });
}

export function correctWinnerButton(found) {
  const options = [
    ...sideOptions(found),
    ["mixed", "Each side won in part"],
    ["unknown", "Neither"],
  ];
  return (
    session.may("ingest") &&
    button(".quiet", "Correct the result", () =>
      correct(found, null, "Correct the result", [
        field("Who won?", select({ name: "winner" }, options, found.winner)),
      ]),
    )
  );
}

export function correctSentenceButton(found, sentence) {
  const sides = [...sideOptions(found), ["neutral", "Neither side"]];
  return (
    session.may("ingest") &&
    button(".quiet", "Correct it", () =>
      correct(found, sentence.index, "Correct this sentence", [
        h("blockquote", sentence.text),
        field("Whom does it help?", select({ name: "side" }, sides, sentence.side)),
        field("What is it?", select({ name: "role" }, Object.entries(ROLES), sentence.role)),
      ]),
    )
  );
}

async function correct({ id, collection }, sentence, title, fields) {
  const corrections = await api.all("/corrections", "corrections", { id, collection });
  const earlier = corrections.find((correction) => correction.sentence === sentence);
  const finish = async (message) => {
    element.close();
    await refresh();
    toast(message);
  };
  const save = async (values) => {
    await api.post("/corrections", { id, collection, sentence, ...Object.fromEntries(values) });
    await finish("Corrected. Searches show it from now on.");
  };
  const undo = async () => {
    await api.delete(`/corrections/${earlier.correction_id}`);
    await finish("The correction is undone.");
  };
  const element = dialog(
    title,
    form(
      ".stack",
      save,
      fields,
      h("p.hint", "Only your firm sees a correction, and it can be undone."),
      h(
        "div.actions",
        h("button.primary", "Save the correction"),
        earlier && button("", "Undo the earlier correction", undo),
      ),
    ),
  );
}
