"""A corrected case in the form that `dispositive train` reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from dispositive.core.case import Case
from dispositive.core.scope import Scope
from dispositive.core.vocabulary import ROLE_CODES, SIDE_CODES
from dispositive.indexer.research.corrections.records import CORRECTIONS, Correction
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.originals import read_decision

_KEY_SALIENCE = 0.35


def training_records(index: CaseIndex, scope: Scope) -> Iterator[dict[str, Any]]:
    """One record for each case that the firm has corrected."""
    by_case: dict[tuple[str, str], list[Correction]] = defaultdict(list)
    for correction in CORRECTIONS.scan(index.cluster, firm=scope.firm):
        if correction.collection in scope.collections and not (
            correction.undone or correction.lapsed
        ):
            by_case[correction.collection, correction.case_id].append(correction)
    for (collection, case_id), corrections in sorted(by_case.items()):
        text = read_decision(index.cluster, scope, collection, case_id).text
        yield _record(index.get(scope, collection, case_id).case, text, corrections)


def _record(case: Case, text: str, corrections: Sequence[Correction]) -> dict[str, Any]:
    """What the firm left alone keeps the model's label; `corrected` tells the two apart."""
    dispute = case.dispute
    corrected = {found.index for c in corrections if (found := c.sentence_in(case))}
    # A sentence that runs past a page's footnotes spans them, and labels may not overlap.
    ends = [following.start for following in case.sentences[1:]] + [len(text)]
    return {
        "id": case.id,
        "text": text,
        "stage": dispute.stage,
        **{
            side: {"name": party.name, "trial_role": party.trial_role, "kind": party.kind}
            for side, party in dispute.parties.items()
        },
        "winner": "none" if dispute.winner == "unknown" else dispute.winner,
        "winner_corrected": any(correction.winner for correction in corrections),
        "sentences": [
            {
                "start": sentence.start,
                "end": min(sentence.end, end),
                "part": sentence.part,
                "role": ROLE_CODES[sentence.role],
                "side": SIDE_CODES[sentence.side],
                "key": sentence.salience >= _KEY_SALIENCE,
                "corrected": sentence.index in corrected,
            }
            for sentence, end in zip(case.sentences, ends, strict=True)
        ],
        "queries": [],
    }
