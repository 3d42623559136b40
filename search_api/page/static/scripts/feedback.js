// How the page reports: passing notices, failures, waiting, and dialogs.

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";

const TOAST_MILLISECONDS = 10_000;
let toastTimer;

export function toast(...content) {
  const region = fill(document.getElementById("toast"), h("p", content));
  clearTimeout(toastTimer);
  const dismiss = () => {
    if (region.matches(":hover, :focus-within")) toastTimer = setTimeout(dismiss, 1000);
    else fill(region);
  };
  toastTimer = setTimeout(dismiss, TOAST_MILLISECONDS);
}

/** A failure's cause and remedy. With `whole`, it stands in for a whole view. */
export function failure(error, { retry, whole } = {}) {
  if (!(error instanceof ApiError)) reportError(error);
  const { title, detail, status } = error.problem ?? {
    title: "Something went wrong on this page",
    detail: "Reload the page and try again.",
  };
  const mayPass = !(status < 500) || status === 429;
  const box = h(
    "div.failure",
    { role: "alert" },
    h(whole ? "h1" : "p.failure-title", title),
    h("p", detail, status === 500 && ` Request id: ${error.problem.request_id}`),
    retry && mayPass && h("button", { type: "button", onclick: retry }, "Try again"),
  );
  return whole ? h("div.narrow", box) : box;
}

/** Fill a region with what `produce` gives, or with why it failed. The latest call wins. */
export async function load(region, produce, waiting = "Loading…") {
  const turn = (region.turn = Symbol());
  fill(region, h("p.waiting", { role: "status" }, waiting));
  const retry = () => load(region, produce, waiting);
  const content = await produce().catch((error) => failure(error, { retry }));
  if (region.turn === turn) fill(region, content);
}

/** A button whose action cannot be started twice, and whose failure is reported. */
export function button(selector, label, action, attributes = {}) {
  const onclick = guarded(action, (error) => dialog("That did not work", failure(error)));
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/** A form that hands its fields to `submit`, and keeps them if that fails. */
export function form(selector, submit, ...children) {
  const problem = h("div.form-problem");
  const run = guarded(
    () => {
      fill(problem);
      return submit(new FormData(element));
    },
    (error) => fill(problem, failure(error)),
  );
  const element = h(`form${selector}`, { onsubmit: run }, children, problem);
  return element;
}

function guarded(action, report) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    try {
      await action(event.currentTarget);
    } catch (error) {
      report(error);
    } finally {
      running = false;
    }
  };
}

export function dialog(title, ...content) {
  const element = h(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    h(
      "div.spread",
      h("h2", title),
      h("button.quiet", { type: "button", onclick: () => element.close() }, "Close"),
    ),
    content,
  );
  document.body.append(element);
  element.showModal();
  element.querySelector("input, textarea, select")?.focus();
  return element;
}

/** Ask before something that cannot be undone. */
export function confirmThen(title, consequence, label, action) {
  const element = dialog(
    title,
    form(
      ".stack",
      async () => {
        await action();
        element.close();
      },
      h("p", consequence),
      h("div.actions", h("button.danger", label)),
    ),
  );
}
