"""A toy case management system that shows each matter's authority and hears of new rulings.

    DISPOSITIVE_URL=... DISPOSITIVE_API_KEY=... python examples/host/app.py

It has no sign-in of its own, so it listens only on this machine. docs/integration.md walks
through it.
"""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import flask
from flask.typing import ResponseReturnValue

from dispositive_client import ApiError, Client, Json, WebhookError, verify_webhook

USER = "j.okafor"  # a real host knows who has signed in, and which matters she may open


def create_app(dispositive: Client, own_url: str) -> flask.Flask:
    app = flask.Flask(__name__, root_path=str(Path(__file__).parent))
    secret = dispositive.create_webhook(f"{own_url}/hooks/dispositive")["secret"]
    dispositive = dispositive.acting_for(USER)
    inbox: dict[str, Json] = {}

    @app.get("/")
    def home() -> str:
        matters = list(dispositive.matters())
        return flask.render_template("home.html", matters=matters, alerts=inbox.values())

    @app.post("/matters")
    def open_matter() -> ResponseReturnValue:
        form, matter_id = flask.request.form, f"M-{secrets.token_hex(4)}"
        issues = [line for line in form["issues"].splitlines() if line.strip()]
        dispositive.save_matter(
            matter_id,
            name=form["name"],
            party=form["party"],
            issues=issues,
            forum=form["forum"] or None,
        )
        return flask.redirect(flask.url_for("show_matter", matter_id=matter_id))

    @app.get("/matters/<matter_id>")
    def show_matter(matter_id: str) -> str:
        matter = dispositive.matter(matter_id)
        return flask.render_template("matter.html", matter=matter, server=dispositive.url)

    @app.get("/matters/<matter_id>/token")
    def panel_token(matter_id: str) -> dict[str, Any]:
        return dispositive.create_token(matter=matter_id)

    @app.get("/matters/<matter_id>/memo")
    def memo(matter_id: str) -> ResponseReturnValue:
        return dispositive.memo(matter_id), {
            "Content-Type": "application/octet-stream",
            "Content-Disposition": "attachment; filename=memo.docx",
        }

    @app.post("/rulings")
    def load_ruling() -> ResponseReturnValue:
        with tempfile.NamedTemporaryFile() as ruling:
            flask.request.files["ruling"].save(ruling.name)
            job = dispositive.wait_for_job(dispositive.upload(ruling.name)["id"])
        if failure := next(dispositive.job_documents(job["id"], "failed"), None):
            return flask.render_template("home.html", error=failure["error"]["detail"]), 422
        return flask.redirect("/")

    @app.post("/hooks/dispositive")
    def hear() -> ResponseReturnValue:
        try:
            alert = verify_webhook(secret, dict(flask.request.headers), flask.request.data)["data"]
        except WebhookError:
            return "", 400
        inbox[alert["id"]] = alert  # by id, since a delivery that we answer late is sent again
        return "", 204

    @app.errorhandler(ApiError)
    def explain(error: ApiError) -> ResponseReturnValue:
        return flask.render_template("home.html", error=error.detail), error.status or 503

    return app


if __name__ == "__main__":
    port = int(os.environ.get("PORT", "5050"))
    client = Client(os.environ["DISPOSITIVE_URL"], os.environ["DISPOSITIVE_API_KEY"])
    create_app(client, f"http://127.0.0.1:{port}").run("127.0.0.1", port)
