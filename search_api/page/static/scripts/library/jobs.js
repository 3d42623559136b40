// One load: its progress while it runs, and then what failed and why.

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { button, failure, load } from "../feedback.js";
import { count, moment, number } from "../words.js";

const FIRST_POLL_MILLISECONDS = 100;
const LONGEST_POLL_MILLISECONDS = 1000;
const FAILURES_A_PAGE = 50;
const STATES = { done: "Finished", cancelled: "Stopped", interrupted: "Interrupted" };
const OUTCOMES = {
  loaded: "loaded",
  revised: "replaced an earlier version",
  unchanged: "already loaded",
  duplicate: "already loaded from another source",
  deleted: "left out, as deleted before",
  failed: "failed",
  cancelled: "not started",
  pending: "waiting",
};

/** It follows the job while it is on screen, and calls `changed` when the job ends. */
export function jobCard(first, changed, { fresh = false } = {}) {
  const path = `/jobs/${first.id}`;
  const [title, bar, controls, failures] = [h("h2"), h("div"), h("div.actions"), h("div")];
  const tally = h("p", { role: "status" });
  const when = h("p.muted", moment(first.created_at));
  const card = h(
    "article.card.stack.job",
    h("div.spread", title, when),
    bar,
    tally,
    controls,
    failures,
  );
  let last = null;
  let timer;
  let wait = FIRST_POLL_MILLISECONDS;
  let wasShown = false;

  function draw(job) {
    const ended = job.state in STATES;
    fill(title, STATES[job.state] ?? "Loading");
    const value = job.total - job.counts.pending;
    fill(bar, !ended && h("progress", { max: job.total, value, "aria-label": "Progress" }));
    fill(tally, summary(job));
    if (job.state !== last?.state) {
      fill(
        controls,
        steering(job, (verb) => api.post(`${path}/${verb}`).then(draw)),
      );
      if (ended && (last || fresh)) changed();
    }
    if (job.counts.failed !== (last?.counts.failed ?? 0)) load(failures, () => failed(path));
    last = job;
    clearTimeout(timer);
    if (!ended) timer = setTimeout(poll, wait);
    wait = Math.min(1.5 * wait, LONGEST_POLL_MILLISECONDS);
  }

  async function poll() {
    if (wasShown && !card.isConnected) return;
    wasShown = card.isConnected;
    await api.get(path).then(draw, (error) => fill(bar, failure(error, { retry: poll })));
  }

  draw(first);
  return card;
}

function summary({ total, counts, seconds_left: seconds }) {
  const parts = Object.entries(OUTCOMES)
    .filter(([outcome]) => counts[outcome])
    .map(([outcome, words]) => `${number(counts[outcome])} ${words}`);
  const left = seconds >= 60 ? ` About ${count(Math.round(seconds / 60), "minute")} left.` : "";
  return `${count(total, "document")}${parts.length ? ": " : ""}${parts.join(", ")}.${left}`;
}

function steering({ state, counts }, steer) {
  if (!(state in STATES)) return button(".quiet", "Stop", () => steer("cancel"));
  if (state !== "done") return button(".quiet", "Resume", () => steer("resume"));
  return counts.failed > 0 && button(".quiet", "Try the failures again", () => steer("retry"));
}

async function failed(path, cursor) {
  const page = await api.get(`${path}/documents`, {
    outcome: "failed",
    limit: FAILURES_A_PAGE,
    cursor,
  });
  const rest = h("div");
  if (page.next_cursor) {
    fill(
      rest,
      button(".quiet", "More failures", () => load(rest, () => failed(path, page.next_cursor))),
    );
  }
  const rows = page.documents.map(({ origin, error }) =>
    h("p.warning", h("strong", origin), h("br"), error.detail),
  );
  return h("div.stack", rows, rest);
}
