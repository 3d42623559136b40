"""What the client raises."""

from typing import Any, Self

import httpx


class ApiError(Exception):
    """A call that failed. `code` is stable, and `problem` is the whole RFC 9457 reply.

    Where the server could not be reached, the code is `unreachable` and the status 0.
    """

    def __init__(
        self, code: str, detail: str, status: int = 0, problem: dict[str, Any] | None = None
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.problem = problem or {}

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @classmethod
    def of(cls, response: httpx.Response) -> Self:
        if response.headers.get("content-type", "").startswith("application/problem+json"):
            problem = response.json()
            return cls(problem["code"], problem["detail"], response.status_code, problem)
        return cls(
            "unexpected_reply",
            f"{response.url.copy_with(query=None)} answered {response.status_code} "
            f"{response.reason_phrase}, and not as Dispositive does. Check the address and any "
            "proxy in front of it.",
            response.status_code,
        )
