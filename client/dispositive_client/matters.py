"""Matters, their pins, saved searches and alerts."""

from collections.abc import Iterator, Sequence
from typing import Any

from dispositive_client.transport import Json, Transport, segment


def _matter(matter_id: str) -> str:
    return f"/matters/{segment(matter_id)}"


class MatterCalls(Transport):
    def save_matter(
        self,
        matter_id: str,
        *,
        party: str,
        issues: Sequence[str],
        name: str | None = None,
        forum: str | None = None,
        alerts: bool = True,
    ) -> Json:
        """Create or replace a matter under your own id. `party` is whom you act for."""
        body = {"party": party, "issues": issues, "name": name, "forum": forum, "alerts": alerts}
        return self.put(_matter(matter_id), body)

    def matter(self, matter_id: str) -> Json:
        return self.get(_matter(matter_id))

    def matters(self) -> Iterator[Json]:
        return self.pages("GET", "/matters", "matters")

    def purge_matter(self, matter_id: str) -> None:
        """Remove a matter for good, with its pins, searches and alerts."""
        self.delete(_matter(matter_id))

    def authority(self, matter_id: str, *, limit: int | None = None) -> Json:
        """For each issue, the best `supporting` and `adverse` cases."""
        return self.post(f"{_matter(matter_id)}/authority", {"limit": limit})

    def pin(
        self,
        matter_id: str,
        case_id: str,
        sentence: int,
        *,
        collection: str | None = None,
        text: str | None = None,
        note: str | None = None,
    ) -> Json:
        """Pin a sentence, by its `index`. Pinning it again replaces the note, if one is given.

        With its `text`, a case that has been revised since cannot give you another sentence.
        """
        body = {"collection": collection, "case_id": case_id, "sentence": sentence}
        return self.post(f"{_matter(matter_id)}/pins", body | {"text": text, "note": note})

    def pins(self, matter_id: str) -> Iterator[Json]:
        return self.pages("GET", f"{_matter(matter_id)}/pins", "pins")

    def unpin(self, matter_id: str, pin_id: str) -> None:
        self.delete(f"{_matter(matter_id)}/pins/{segment(pin_id)}")

    def memo(self, matter_id: str) -> bytes:
        """The pins as a Word file."""
        return self.request("GET", f"{_matter(matter_id)}/memo.docx").content

    def pins_csv(self, matter_id: str) -> bytes:
        return self.request("GET", f"{_matter(matter_id)}/pins.csv").content

    def save_search(self, search_id: str, query: str, **options: Any) -> Json:
        """Raise an alert for each new ruling that answers this. Options are those of `search`."""
        return self.put(f"/searches/{segment(search_id)}", {"query": query, **options})

    def saved_searches(self) -> Iterator[Json]:
        return self.pages("GET", "/searches", "searches")

    def delete_search(self, search_id: str) -> None:
        self.delete(f"/searches/{segment(search_id)}")

    def alerts(self, *, matter: str | None = None, after: str | None = None) -> Iterator[Json]:
        """Alerts, oldest first. To poll, pass the `cursor` of the last one that you handled."""
        return self.pages("GET", "/alerts", "alerts", {"matter": matter, "cursor": after})
