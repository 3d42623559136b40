// Signs the user in, then hands the page to the router.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { draftView } from "./draft.js";
import { button, failure, form } from "./feedback.js";
import { libraryView } from "./library/view.js";
import { mattersView } from "./matters/list.js";
import { matterView } from "./matters/view.js";
import { field } from "./pickers.js";
import { precedentsView } from "./precedents.js";
import { readerView } from "./reader/view.js";
import { display, start, stop } from "./router.js";
import { searchView } from "./search/view.js";
import { session } from "./session.js";

const SESSION_SECONDS = 12 * 3600;
const SIGN_IN_LINK = "#token=";
const VIEWS = {
  search: searchView,
  case: readerView,
  precedents: precedentsView,
  draft: draftView,
  matters: mattersView,
  matter: matterView,
  library: libraryView,
};

let tabAccount;

async function enter(token) {
  const [me, choices] = await Promise.all([
    api.get("/me", {}, token),
    api.get("/choices", {}, token),
  ]);
  const account = accountOf(me);
  if (session.get("account") !== account) session.clear();
  session.set({ token, account });
  // What one account left in this tab's memory is not for another.
  if ((tabAccount ??= account) !== account) return location.reload();
  Object.assign(session, { me, choices });
  showAccount(me);
  await start(VIEWS);
}

function accountOf({ firm, user }) {
  return [user, firm].filter(Boolean).join(", ");
}

function showAccount(me) {
  document.getElementById("sections").hidden = !me;
  fill(
    document.getElementById("account"),
    me && accountOf(me) !== "default" && h("span.muted", accountOf(me)),
    me && button(".quiet", "Sign out", signOut),
  );
}

function signOut() {
  session.clear();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function askForKey(reason) {
  stop();
  session.me = null;
  showAccount(null);
  const submit = async (fields) => {
    const key = fields.get("key").trim();
    if (!/^[!-~]+$/.test(key)) return askForKey("A key has no spaces or accents. Paste it again.");
    const { token } = await api.post("/tokens", { expires_in: SESSION_SECONDS }, key);
    await enter(token);
  };
  const key = h("input", { name: "key", type: "password", required: true, autocomplete: "off" });
  const content = form(
    ".narrow.card.stack",
    submit,
    h("h1", "Sign in"),
    reason && h("p.notice", reason),
    h("p", "Open the sign-in link that you were given, or paste your access key."),
    field("Access key", key),
    h("div.actions", h("button.primary", "Sign in")),
    h("p.muted", "Running it yourself? ", h("code", "dispositive status"), " prints a new link."),
  );
  display({ title: "Sign in", content });
}

/** Anyone can send a sign-in link, and work saved under it would be theirs to read. So ask. */
function askToSwitch(token, account) {
  const content = h(
    "div.narrow.card.stack",
    h("h1", "Change account?"),
    h("p", `You were signed in to “${session.get("account")}”. This link is for “${account}”.`),
    h(
      "div.actions",
      button(".primary", "Stay as I am", () => location.reload()),
      button("", `Sign in to ${account}`, () => enter(token)),
    ),
  );
  display({ title: "Change account", content });
}

async function arrive() {
  const linked = location.hash.startsWith(SIGN_IN_LINK) && location.hash.slice(SIGN_IN_LINK.length);
  if (linked) history.replaceState(null, "", location.pathname);
  const token = linked || session.get("token");
  if (!token) return askForKey();
  try {
    if (linked && session.get("account")) {
      const account = accountOf(await api.get("/me", {}, token));
      if (account !== session.get("account")) return askToSwitch(token, account);
    }
    await enter(token);
  } catch (error) {
    if (error.problem?.status === 401) {
      return askForKey(linked ? "That link is no longer valid." : "Your session has ended.");
    }
    const retry = () => enter(token);
    display({ title: "Not available", content: failure(error, { retry, whole: true }) });
  }
}

addEventListener("sessionended", () => askForKey("Your session has ended."));
// A sign-in link opened in this tab changes only the fragment, which loads nothing.
addEventListener("hashchange", (event) => {
  if (!location.hash.startsWith(SIGN_IN_LINK)) return;
  event.stopImmediatePropagation();
  location.reload();
});
// Another tab has signed out, or in as someone else.
addEventListener("storage", () => {
  if (tabAccount && session.get("account") !== tabAccount) location.reload();
});
document.getElementById("skip").onclick = () => document.getElementById("main").focus();
arrive();
