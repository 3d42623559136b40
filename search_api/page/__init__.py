"""The web page: a shell that holds no data, and scripts that call the ordinary API."""

from pathlib import Path

from flask import Blueprint, Response, render_template

STATIC = Path(__file__).parent / "static"

# Trusted Types with no policy: the browser refuses to turn any string into markup or script.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)

blueprint = Blueprint(
    "page", __name__, template_folder="templates", static_folder=STATIC, static_url_path="/page"
)


@blueprint.get("/")
def shell() -> str:
    return render_template("page.html", styles=_files("styles"), scripts=_files("scripts"))


@blueprint.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _files(folder: str) -> list[str]:
    return sorted(path.relative_to(STATIC).as_posix() for path in (STATIC / folder).rglob("*.*"))
