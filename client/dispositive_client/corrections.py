"""A firm's corrections of winners and labels."""

from collections.abc import Iterator

from dispositive_client.transport import Json, Transport, segment


class CorrectionCalls(Transport):
    def correct(
        self,
        case_id: str,
        collection: str | None = None,
        *,
        winner: str | None = None,
        sentence: int | None = None,
        side: str | None = None,
        role: str | None = None,
    ) -> Json:
        """Correct who won, or the side or role of the sentence with this index."""
        change = {"winner": winner, "sentence": sentence, "side": side, "role": role}
        return self.post("/corrections", {"id": case_id, "collection": collection, **change})

    def list_corrections(
        self, case_id: str | None = None, collection: str | None = None
    ) -> Iterator[Json]:
        wanted = {"id": case_id, "collection": collection}
        return self.pages("GET", "/corrections", "corrections", wanted)

    def undo_correction(self, correction_id: str) -> None:
        self.delete(f"/corrections/{segment(correction_id)}")

    def export_corrections(self) -> bytes:
        """The corrected cases as JSON Lines, in the form that `dispositive train` reads."""
        return self.request("GET", "/corrections/export").content
