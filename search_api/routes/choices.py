"""What a form offers for `party` and `forum`."""

from functools import cache

from pydantic import Field

from dispositive.models.dispute.perspective import KIND_NAMES, PARTY_CHOICES
from dispositive.models.reading.court_list import FEDERAL, Court, known_courts
from dispositive.models.reading.states import STATES
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema

routes = Routes("Choices")


class Forum(Schema):
    id: str = Field(examples=["ilnd"])
    name: str
    abbreviation: str = Field(examples=["N.D. Ill."])


class Choices(Schema):
    kinds: list[str] = Field(description="Values of `party` that name a kind of client.")
    roles: list[str] = Field(description="The other values of `party`, such as `defendant`.")
    names: dict[str, str] = Field(description="What a lawyer calls each kind.")
    forums: list[Forum] = Field(description="The principal courts. `forum` takes others too.")


@routes.get("/choices", needs="any")
def list_choices() -> Choices:
    """The parties and the courts to offer in a form."""
    return _choices()


@cache
def _choices() -> Choices:
    courts = sorted(filter(_is_principal, set(known_courts().values())), key=lambda c: c.name)
    return Choices(
        kinds=list(KIND_NAMES),
        roles=[party for party in PARTY_CHOICES if party not in KIND_NAMES],
        names={str(kind): name for kind, name in KIND_NAMES.items()},
        forums=[Forum.model_validate(court) for court in courts],
    )


def _is_principal(court: Court) -> bool:
    if court.jurisdiction == FEDERAL:
        is_district = court.name.startswith("United States District Court for")
        return is_district or court.id == "scotus" or court.abbreviation.endswith("Cir.")
    state = STATES.get(court.jurisdiction)
    return state is not None and court.id in (state.high_court, *state.appellate_courts)
