"""The web page."""

from dispositive.search_api.page import blueprint

routes = blueprint
