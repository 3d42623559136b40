// Calls to the API. A failure is always thrown, so that it cannot pass for an empty result.

import { h } from "./dom.js";
import { session } from "./session.js";

export class ApiError extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

const UNREACHABLE = {
  title: "The service did not answer",
  detail: "Check your connection and that Dispositive is running, then try again.",
};

async function send(method, path, { body, token = session.get("token") } = {}) {
  const headers = new Headers({ Authorization: `Bearer ${token}` });
  if (body?.constructor === Object) {
    headers.set("Content-Type", "application/json");
    body = JSON.stringify(body);
  }
  const reply = await fetch(`api/v1${path}`, { method, headers, body }).catch(() => {
    throw new ApiError(UNREACHABLE);
  });
  if (reply.ok) return reply;
  if (reply.status === 401 && session.me) dispatchEvent(new Event("sessionended"));
  throw new ApiError(await reply.json().catch(() => UNREACHABLE));
}

async function json(method, path, options) {
  const reply = await send(method, path, options);
  return reply.status === 204 ? null : reply.json();
}

/** A query string without the values that are absent. A list repeats its name. */
export function queryString(values = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value]
      .flat()
      .filter((one) => one || one === 0)
      .map((one) => [name, one]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const api = {
  get: (path, query, token) => json("GET", path + queryString(query), { token }),
  post: (path, body, token) => json("POST", path, { body, token }),
  put: (path, body) => json("PUT", path, { body }),
  delete: (path) => json("DELETE", path),

  /** Every item of a list that comes in pages. */
  async all(path, name, query = {}) {
    const items = [];
    let cursor;
    do {
      const page = await api.get(path, { ...query, limit: 100, cursor });
      items.push(...page[name]);
      cursor = page.next_cursor;
    } while (cursor);
    return items;
  },

  async download(path, filename) {
    const href = URL.createObjectURL(await (await send("GET", path)).blob());
    h("a", { href, download: filename }).click();
    URL.revokeObjectURL(href);
  },
};
