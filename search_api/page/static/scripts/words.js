// The API's vocabulary in a lawyer's words.

import { session } from "./session.js";

export const ROLES = {
  holding: "Holding",
  reasoning: "Reasoning",
  law: "Statement of law",
  fact: "Fact",
  argument: "A party’s argument",
  history: "Proceedings below",
  issue: "Question presented",
  disposition: "The court’s order",
  citation: "Citation",
  boilerplate: "Caption or heading",
};

export const SEPARATE_OPINIONS = {
  concurrence: "Concurrence",
  dissent: "Dissent",
  mixed: "Separate opinion",
};

export const CAUTIONS = {
  unpublished: "Unpublished",
  plurality: "Plurality opinion",
  recommendation: "Magistrate judge’s recommendation",
};

export const AUTHORITY = { above: "From a court above your forum", same: "From your forum" };

export const NOT_A_CITATOR =
  "Warnings come only from the cases loaded here. A case without one may no longer be good law.";

export const OTHER_SIDE = { petitioner: "respondent", respondent: "petitioner" };

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function number(value) {
  return value.toLocaleString("en-US");
}

export function count(value, noun, plural = `${noun}s`) {
  return `${number(value)} ${value === 1 ? noun : plural}`;
}

/** "2021", "2021-03" or "2021-03-19", with no more precision than it has. */
export function date(text) {
  const [year, month, day] = text.split("-");
  return new Date(text).toLocaleDateString("en-US", {
    timeZone: "UTC",
    year: year && "numeric",
    month: month && "long",
    day: day && "numeric",
  });
}

export function moment(timestamp) {
  return new Date(timestamp).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
}

/** As lawyers say it: "Seventh Circuit", "District of Kansas". */
export function courtName(court) {
  return court?.replace(/^United States (?:Court of Appeals|District Court) for the /, "");
}

export function caseName(found) {
  return found.short_name ?? found.name ?? found.citation ?? `Untitled case ${found.id}`;
}

/** A host application may save a matter with no name. */
export function matterName(matter) {
  return matter.name ?? matter.id;
}

export function partyName(party) {
  return session.choices.names[party] ?? party;
}

/** What a side of a case is called: its kind where that tells the two apart, or else its role. */
export function sideName(found, side) {
  const [party, other] = [found[side], found[OTHER_SIDE[side]]];
  const telling = (field) => !["unknown", "other", other[field]].includes(party[field]);
  if (telling("kind")) return partyName(party.kind);
  return telling("trial_role") ? party.trial_role : side;
}

/** "24 cases from 17 courts, 2014–2024" */
export function holdings(coverage) {
  const named = coverage.courts.filter(({ court }) => court).length;
  const from = named ? ` from ${count(named, "court")}` : "";
  return [count(coverage.cases, "case") + from, years(coverage)].filter(Boolean).join(", ");
}

export function years({ earliest, latest }) {
  return [...new Set([earliest, latest].map((day) => day?.slice(0, 4)))].join("–");
}
