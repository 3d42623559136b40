"""The search route."""

from dispositive.indexer.search import engine
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.search_views import SearchReply

routes = Routes("Search")


@routes.post("/search", needs="search")
def search(body: SearchRequest) -> SearchReply:
    """Search for the sentences that decide a point.

    One result a case, best first, each with its best sentences. With a party, these help it and
    come from cases that it won, unless `stance` asks for adverse authority or the governing rule.
    """
    # Collections that are not searched still count for warnings, so the scope is not narrowed.
    scope = caller().readable([*dict.fromkeys((*body.collection, *caller().scope.collections))])
    index = CaseIndex(services().cluster)
    return SearchReply.of(engine.search(index, services().analyzer.embed, scope, body))
