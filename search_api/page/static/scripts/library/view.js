// The library: what is loaded, and a place to add to it.

import { api, queryString } from "../api.js";
import { fill, h } from "../dom.js";
import { failure, load } from "../feedback.js";
import { dropZone, field, select } from "../pickers.js";
import { forget } from "../router.js";
import { session } from "../session.js";
import { count, courtName, holdings, number, years } from "../words.js";
import { jobCard } from "./jobs.js";

const RECENT_JOBS = 5;
const FILES_A_REQUEST = 25;

export async function libraryView() {
  const shelf = h("section.card.stack");
  const showCoverage = () => load(shelf, async () => coverage(await api.get("/coverage")));
  const changed = () => {
    forget();
    showCoverage();
  };
  const [adding] = await Promise.all([loader(changed), showCoverage()]);
  return {
    title: "Library",
    content: h("div.stack", h("h1", "Library"), h("div.pair", adding, shelf)),
  };
}

async function loader(changed) {
  if (!session.may("ingest")) {
    return h(
      "p.notice",
      "Your key can search but not load. Ask your administrator to add opinions.",
    );
  }
  const { jobs } = await api.get("/jobs", { limit: RECENT_JOBS });
  const list = h(
    "div.stack",
    jobs.map((job) => jobCard(job, changed)),
  );
  const { writable } = session.me;
  const target = select(
    {},
    writable.map((name) => [name, name]),
    "default",
  );
  const take = async (files) => {
    if (!files.length) return;
    const place = h("div.stack");
    list.prepend(place);
    await upload(files, target.value, place, changed);
  };
  const hint = "PDF, Word, HTML, text, JSON or CSV, and folders or archives of them";
  return h(
    "div.stack",
    writable.length > 1 && field("Load into the collection", target),
    dropZone("Drop opinions here, or choose files", hint, take, { multiple: true }),
    list,
  );
}

async function upload(files, collection, place, changed) {
  const status = h("p.notice", { role: "status" });
  const warn = (event) => event.preventDefault();
  fill(place, status);
  addEventListener("beforeunload", warn);
  let job;
  let sent = 0;
  try {
    for (; sent < files.length; sent += FILES_A_REQUEST) {
      fill(status, `Sent ${number(sent)} of ${count(files.length, "file")}. Keep this tab open.`);
      const body = new FormData();
      for (const file of files.slice(sent, sent + FILES_A_REQUEST)) body.append("file", file);
      const more = sent + FILES_A_REQUEST < files.length && "true";
      const reply = await api.post(
        `/uploads${queryString({ collection, job: job?.id, more })}`,
        body,
      );
      if (!job) place.append(jobCard(reply, changed, { fresh: true }));
      job = reply;
    }
    status.remove();
  } catch (error) {
    const unsent = count(files.length - sent, "file");
    fill(status, `${unsent} may not have arrived. Drop them all again: nothing is loaded twice.`);
    status.after(failure(error));
  } finally {
    removeEventListener("beforeunload", warn);
  }
}

function coverage(covered) {
  if (!covered.cases) return [h("h2", "What is loaded"), h("p.muted", "No opinions yet.")];
  const rows = covered.courts.map((court) =>
    h(
      "tr",
      h("td", courtName(court.court) ?? "Court not known"),
      h("td.figure", years(court)),
      h("td.figure", number(court.cases)),
    ),
  );
  const gaps = [
    covered.undated > 0 && `We found no date in ${count(covered.undated, "case")}.`,
    covered.unknown_winner > 0 &&
      `We could not tell who won in ${count(covered.unknown_winner, "case")}.`,
  ];
  return [
    h("h2", "What is loaded"),
    h("p", `${holdings(covered)}. Searches reach only these. `, gaps.filter(Boolean).join(" ")),
    h(
      "table",
      h("thead", h("tr", h("th", "Court"), h("th.figure", "Years"), h("th.figure", "Cases"))),
      h("tbody", rows),
    ),
  ];
}
