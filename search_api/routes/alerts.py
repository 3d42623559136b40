"""Polling for alerts."""

from typing import Literal

from pydantic import Field

from dispositive.indexer.records.alerts import ALERTS, Notice
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import HostId, Paging, Schema

routes = Routes("Alerts")


class AlertQuery(Paging):
    matter: HostId | None = None
    search: HostId | None = None
    order: Literal["oldest", "newest"] = "oldest"


class AlertView(Notice):
    cursor: str = Field(description="Send it to get only the alerts after this one.")


class AlertList(Schema):
    alerts: list[AlertView]
    next_cursor: str | None


@routes.get("/alerts", needs="search", panel=True)
def list_alerts(query: AlertQuery) -> AlertList:
    """New rulings that bear on a matter or answer a saved search.

    To poll, keep the `cursor` of the last alert that you handled, and send it next time.
    """
    found, cursor = ALERTS.page(
        services().cluster,
        caller().scope,
        query.limit,
        query.cursor,
        newest=query.order == "newest",
        matter=query.matter,
        search=query.search,
    )
    alerts = [AlertView(cursor=alert.place, **alert.model_dump()) for alert in found]
    return AlertList(alerts=alerts, next_cursor=cursor)
