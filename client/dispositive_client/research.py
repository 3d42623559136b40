"""Precedents, digests, coverage and draft checks."""

from pathlib import Path

from dispositive_client.transport import Json, Transport


class ResearchCalls(Transport):
    def precedents(
        self,
        text: str | None = None,
        *,
        case_id: str | None = None,
        collection: str | None = None,
        party: str | None = None,
        limit: int | None = None,
        lam: float | None = None,
        k: int | None = None,
        variant: str | None = None,
    ) -> Json:
        """The cases nearest to some facts or to a loaded case, split by who won."""
        subject = {"text": text, "id": case_id, "collection": collection}
        voting = {"lambda": lam, "k": k, "variant": variant}
        return self.post("/precedents", {**subject, "party": party, "limit": limit, **voting})

    def case(self, case_id: str, collection: str = "default") -> Json:
        """The whole analysed case."""
        return self.get(self.case_path(collection, case_id))

    def digest(
        self,
        case_id: str,
        collection: str = "default",
        *,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Json:
        """A case in a few sentences. `limit` and `offset` page through the cases that cite it."""
        return self.get(f"{self.case_path(collection, case_id)}/digest", limit=limit, offset=offset)

    def explain(self, case_id: str, sentence: int, collection: str = "default") -> Json:
        """Why a sentence has its label."""
        return self.get(f"{self.case_path(collection, case_id)}/sentences/{sentence}/explanation")

    def similar(
        self,
        case_id: str,
        sentence: int,
        collection: str | None = None,
        *,
        limit: int | None = None,
    ) -> Json:
        """The sentences of other cases that are most like this one."""
        body = {"id": case_id, "collection": collection, "sentence": sentence, "limit": limit}
        return self.post("/similar", body)

    def coverage(self) -> Json:
        """Which courts and dates are loaded."""
        return self.get("/coverage")

    def check_draft(
        self, draft: str | Path, party: str, *, forum: str | None = None, limit: int | None = None
    ) -> Json:
        """Authority for and against a draft, given as its words or as the `Path` of a file."""
        options = {"party": party, "forum": forum, "limit": limit}
        if isinstance(draft, str):
            return self.post("/draft-check", {"text": draft, **options})
        return self._json(
            "POST",
            "/draft-check/file",
            params={name: value for name, value in options.items() if value is not None},
            files={"file": (draft.name, draft.read_bytes())},
        )
