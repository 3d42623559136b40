// <script src="https://SERVER/panel.js" data-token="..."></script> shows a matter's authority in
// its own place. With data-token-url instead, it asks that URL of the host for {"token": "..."},
// at the start and whenever the token has expired.
(() => {
  const script = document.currentScript;
  const server = new URL(".", script.src);
  const host = document.createElement("div");
  host.className = "dispositive-panel";
  script.after(host);
  let token = script.dataset.token;

  // Text only ever enters the page as text nodes.
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.flat().filter(Boolean));
    return made;
  }
  const line = (className, text) => text && element("p", { className }, text);

  const status = element("p", { className: "quiet", role: "status" }, "Finding authority…");
  const body = element("div", {});
  const styles = element("link", { rel: "stylesheet", href: new URL("panel.css", server) });
  host.attachShadow({ mode: "open" }).append(styles, status, body);

  async function renewToken() {
    const response = await fetch(script.dataset.tokenUrl, { cache: "no-store" });
    if (!response.ok) throw new Error("Your session has ended. Reload the page.");
    token = (await response.json()).token;
  }

  async function call(method, path, json, renewed = false) {
    const response = await fetch(new URL(`api/v1${path}`, server), {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: json && JSON.stringify(json),
    }).catch(() => {
      throw new Error("The research service does not answer. Try again shortly.");
    });
    if (response.status === 401 && script.dataset.tokenUrl && !renewed) {
      await renewToken();
      return call(method, path, json, true);
    }
    if (response.status === 401) throw new Error("This panel has timed out. Reload the page.");
    if (!response.ok) throw new Error((await response.json()).detail);
    return response.status === 204 ? null : response.json();
  }

  function report(error) {
    status.className = "warning";
    status.textContent = error.message;
  }

  function pinButton(matter, pins, found, sentence) {
    const isIt = (pin) =>
      pin.collection === found.collection && pin.case_id === found.id && pin.quotation === sentence.text;
    const button = element("button", { type: "button" });
    const show = (pinned) => Object.assign(button, { disabled: pinned, textContent: pinned ? "Pinned" : "Pin" });
    const pin = { collection: found.collection, case_id: found.id, sentence: sentence.index, text: sentence.text };
    button.onclick = () => call("POST", `${matter}/pins`, pin).then(() => show(true), report);
    return show(pins.some(isIt));
  }

  function card(result, button, lead) {
    const found = result.case;
    return element(
      "article",
      {},
      line("lead", lead),
      result.sentences.map((sentence) => [
        element("blockquote", {}, sentence.text),
        line("warning", sentence.caution),
        element("p", { className: "source" }, element("cite", {}, sentence.citation), button(found, sentence)),
      ]).flat(),
      line("quiet", [found.result, result.note].filter(Boolean).join(" · ")),
      (found.warnings ?? []).map((warning) => line("warning", warning.text)),
    );
  }

  function column(className, title, cards) {
    const none = line("quiet", "None among the loaded cases.");
    return element("section", { className }, element("h4", {}, title), cards.length ? cards : none);
  }

  async function start() {
    if (!token && script.dataset.tokenUrl) await renewToken();
    if (!token?.startsWith("dst_")) {
      throw new Error("Give the panel a matter's token, in data-token or from data-token-url. Never give it a key.");
    }
    const { matters } = await call("GET", "/me");
    if (matters?.length !== 1) throw new Error("This token is not for one matter. Make it with `matter`.");
    const id = encodeURIComponent(matters[0]);
    const matter = `/matters/${id}`;
    const [authority, { pins }, { alerts }] = await Promise.all([
      call("POST", `${matter}/authority`, { limit: Number(script.dataset.limit ?? 3), sentences: 1 }),
      call("GET", `${matter}/pins?limit=500`),
      call("GET", `/alerts?matter=${id}&order=newest&limit=3`),
    ]);
    const button = (found, sentence) => pinButton(matter, pins, found, sentence);
    const cards = (results) => results.map((result) => card(result, button));
    const effects = { helps: "Helps us", hurts: "Hurts us", matches: "On point" };
    const news = alerts.map((alert) =>
      card({ ...alert, sentences: alert.sentences.slice(0, 1) }, button, effects[alert.effect]),
    );
    if (news.length) body.append(element("section", { className: "news" }, element("h3", {}, "New rulings"), news));
    for (const { issue, supporting, adverse, unknown_outcomes: unknown } of authority.issues) {
      const sides = [column("for", "For us", cards(supporting)), column("against", "Against us", cards(adverse))];
      body.append(element("h3", {}, issue), element("div", { className: "sides" }, sides));
      if (unknown) body.append(line("quiet", `Not shown, because we could not tell who won: ${unknown} more.`));
    }
    body.append(line("quiet", authority.notice));
    status.textContent = "";
  }

  start().catch(report);
})();
