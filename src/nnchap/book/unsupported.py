"""What our theme cannot show is a warning that names it, and so fails the build."""

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from .mistakes import warn

_PARTS = {
    ".thebe-launch-button": "{thebe-button}",
    ".fa, .fas, .fab, .far, .fa-solid, .fa-brands, .fa-regular": "A Font Awesome icon",
}
_WIDGET = 'script[type="application/vnd.jupyter.widget-view+json"]'
# The settings in _config.yml that only Jupyter Book's own theme reads.
_SETTINGS = [
    "announcement",
    "deepnote_url",
    "extra_footer",
    "google_analytics_id",
    "plausible_analytics_domain",
    "thebe",
    "use_edit_page_button",
    "use_issues_button",
    "use_repository_button",
]


def check_settings(app: Sphinx) -> None:
    options = app.config.html_theme_options
    chosen = options | options.get("launch_buttons", {}) | options.get("analytics", {})
    for name in filter(chosen.get, _SETTINGS):
        warn(f"The setting {name} is not supported by this book's theme")


def check_page(name: str, page: BeautifulSoup) -> None:
    for selector, part in _PARTS.items():
        if page.select_one(selector):
            warn(f"{part} is not supported by this book's theme", location=name)
    if page.select_one(_WIDGET):
        message = (
            "A widget that is not a lab cannot run on a page. Run `make refresh`, which stores what"
            " it shows at its starting values, and do not set execution_mode for this page."
        )
        warn(message, location=name)
    for tag in page.select("[src], link[href]"):
        address = str(tag.get("src") or tag.get("href"))
        if address.startswith(("http:", "https:", "//")):
            message = f"{address} would be fetched from another site. Keep a copy in the book."
            warn(message, location=name, type="nnchap", subtype="remote")
