// The address after "#" names the view and holds its state. Browsers never send that part, so a
// link can be shared and Back works while no query reaches a server's log.

import { queryString } from "./api.js";
import { fill } from "./dom.js";
import { failure } from "./feedback.js";

const KEPT_VIEWS = 8;
const main = document.getElementById("main");
const kept = new Map(); // history entry -> the view as it was left
let views = {};
let current = null;

export function link(view, values) {
  return `#/${view}${queryString(values)}`;
}

export function go(view, values) {
  const address = link(view, values);
  if (address === location.hash) refresh();
  else location.hash = address;
}

/** Keep the address true to a view that has changed itself, without a step in the history. */
export function amend(view, values) {
  history.replaceState(history.state, "", link(view, values));
}

/** Draw the view again, and forget the earlier ones: what they show may have changed. */
export function refresh() {
  forget();
  return show();
}

export function forget() {
  kept.clear();
}

/**
 * Each view takes the address's values and gives `{title, content}`, and optionally `section` (the
 * link to mark in the masthead), `shown` (called once it is on screen) and `keep` (Back returns to
 * it as it was left).
 */
export function start(allViews) {
  views = allViews;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  return show();
}

export function stop() {
  removeEventListener("hashchange", show);
  current = null;
}

async function show() {
  const [, name, query] = location.hash.match(/^#\/(\w+)\??(.*)$/) ?? [];
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  const { entry } = history.state;
  if (current?.view) current.view.scroll = scrollY;
  const visit = (current = {});
  document.querySelector("dialog")?.close();
  const known = Object.hasOwn(views, name) ? name : "search";
  main.setAttribute("aria-busy", "true");
  const view = kept.get(entry) ?? (await open(views[known], new URLSearchParams(query)));
  if (visit !== current) return;
  visit.view = view;
  if (view.keep) kept.set(entry, view);
  if (kept.size > KEPT_VIEWS) kept.delete(kept.keys().next().value);
  display(view, view.section ?? known);
}

async function open(view, values) {
  try {
    return await view(values);
  } catch (error) {
    return { title: "Not available", content: failure(error, { retry: refresh, whole: true }) };
  }
}

export function display(view, section) {
  // A control with an id keeps the focus when its view is drawn again, as when a filter is ticked.
  const focused = main.contains(document.activeElement) && document.activeElement.id;
  // The title goes into the browser's history, so it names no query.
  document.title = `${view.title} – Dispositive`;
  for (const anchor of document.querySelectorAll("#sections a")) {
    anchor.ariaCurrent = anchor.hash === link(section) ? "page" : null;
  }
  fill(main, view.content).removeAttribute("aria-busy");
  const successor = focused && document.getElementById(focused);
  (successor || main).focus({ preventScroll: true });
  const returning = view.scroll !== undefined;
  if (returning || !successor || successor === main) scrollTo(0, view.scroll ?? 0);
  if (!returning) view.shown?.();
}
