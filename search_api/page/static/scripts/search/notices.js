// What a reader must be told about an answer, so that it cannot mislead.

import { h } from "../dom.js";
import { link } from "../router.js";
import { count } from "../words.js";

// The API gives these in terms of its own parameters. The page says them with a link instead.
const RETOLD = /Filter on the result unknown|Ask as "criminal defendant"|^No loaded case answers/;

export function criminalDefendants({ counts }) {
  return counts.party?.find(({ value }) => value === "criminal defendant")?.count ?? 0;
}

export function noticesOf(state, pages) {
  const lists = pages.filter(({ asked }) => asked.stance !== "rule");
  const offer = (values, text) => h("a", { href: link("search", { ...state, ...values }) }, text);
  const sum = (measure) => lists.reduce((all, page) => all + measure(page), 0);
  const unknown = Math.max(...lists.map((page) => page.unknown_outcomes));
  const criminal = sum(criminalDefendants);
  const isMixed =
    state.party?.[0] === "defendant" && criminal > 0 && criminal < sum(({ total }) => total);
  const lines = [
    ...new Set(lists.flatMap(({ notices }) => notices).filter((text) => !RETOLD.test(text))),
    isMixed && [
      "These mix two kinds of defendant. Show only ",
      offer({ party: "civil defendant" }, "civil"),
      " or only ",
      offer({ party: "accused" }, "criminal"),
      " defendants.",
    ],
    unknown > 0 && [
      "We could not tell who won in ",
      offer({ result: "unknown" }, count(unknown, "other matching case")),
      ".",
    ],
  ].filter(Boolean);
  return (
    lines.length > 0 &&
    h(
      "div.notice",
      lines.map((line) => h("p", line)),
    )
  );
}
