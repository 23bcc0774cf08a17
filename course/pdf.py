"""Print each edition of the built site as one PDF, with the installed Chromium."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from pypdf import PdfReader

from course import folder_of
from course.build import editions
from course.downloads import BUNDLE
from course.settings import site_settings
from helpers.language import _, in_language

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "microsoft-edge"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]


def find_browser() -> str:
    named = os.environ.get("CHROMIUM")
    for name in [named] if named else BROWSERS:
        if path := shutil.which(name):
            return path
    raise ValueError(
        f"CHROMIUM is set to {named}, which is not a program."
        if named
        else "No Chromium was found. Install it, or set CHROMIUM to the path of "
        "Chrome or Edge."
    )


def write_pdfs(site: Path, out: Path, browser: str) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    pages = {}
    for code in editions():
        folder = site / folder_of(code) / "book"
        with in_language(code):
            pages[out / f"{BUNDLE}-{code}.pdf"] = one_page(folder.resolve())
    with ThreadPoolExecutor() as pool:
        books = list(pool.map(partial(_numbered, browser=browser), pages.values()))
    for path, book in zip(pages, books, strict=True):
        path.write_bytes(book)
    return list(pages)


def one_page(folder: Path) -> str:
    """A cover, the contents, and every page's article with its answers unfolded."""
    settings = site_settings(_)
    config, toc = settings["_config.yml"], settings["_toc.yml"]
    parts = [("", [toc["root"]])]
    parts += [(p["caption"], [c["file"] for c in p["chapters"]]) for p in toc["parts"]]
    contents, articles = [], []
    for caption, files in parts:
        contents.append(f"<p><b>{escape(caption)}</b></p>")
        for name in (Path(file).name for file in files):
            page = BeautifulSoup((folder / f"{name}.html").read_bytes(), "html.parser")
            article = _for_print(page.select("article.bd-article")[0], name)
            title = escape(article.select("h1")[0].get_text())
            contents.append(f'<a href="#{name}">{title}<i title="{name}"></i></a>')
            articles.append(str(article))
    styles = "".join(map(str, page.select("link[rel=stylesheet]")))
    footer = config["sphinx"]["config"]["html_theme_options"]["extra_footer"]
    text = f"""<!doctype html>
<html lang="{page.select("html")[0]["lang"]}" data-theme="light"><meta charset="utf-8">
<title>{escape(config["title"])}</title>{styles}
<style>{Path(__file__).with_name("pdf.css").read_text("utf-8")}</style>
<div class="cover"><p>{escape(config["title"])}</p>
<p>{_("Multiclass classification, and how to judge it")}</p>
<img alt="" src="../_images/cover.svg">
<p>{escape(footer)}</p></div>
<nav class="contents-page"><h1>{_("Contents")}</h1>{"".join(contents)}</nav>
<div class="bd-content">{"".join(articles)}</div>"""
    return re.sub(r'( src=| href=)"\.\./', rf'\1"{folder.parent.as_uri()}/', text)


def _for_print(article: Tag, name: str) -> Tag:
    """Pages share one file now, so each id and link takes its page's name."""
    for extra in article.select(".headerlink, .toctree-wrapper, img.cover"):
        extra.decompose()
    for folded in article.select("details"):
        folded["open"] = ""
    for image in article.select("img"):
        del image["loading"]
    for target in article.select("[id]"):
        target["id"] = f"{name}--{target['id']}"
    article["id"] = name
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme:
            continue
        if not url.path or url.path.endswith(".html"):
            page = Path(url.path).stem or name
            link["href"] = "--".join(filter(None, [f"#{page}", unquote(url.fragment)]))
        else:  # a download or a figure's file, which a PDF does not have beside it
            link.unwrap()
    return article


def _numbered(page: str, browser: str) -> bytes:
    """Print once to learn where each chapter starts, and again with the numbers."""
    draft = PdfReader(BytesIO(_printed(page, browser)))
    for name, place in draft.named_destinations.items():
        number = (draft.get_destination_page_number(place) or 0) + 1
        page = page.replace(f'<i title="{name.lstrip("/")}">', f"<i>{number}")
    return _printed(page, browser)


def _printed(page: str, browser: str) -> bytes:
    with TemporaryDirectory() as temporary:
        source, pdf = Path(temporary, "book.html"), Path(temporary, "book.pdf")
        source.write_text(page, "utf-8")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        command = [
            *(browser, "--headless", *OFFLINE, f"--user-data-dir={temporary}/profile"),
            *(["--no-sandbox"] if is_root else []),  # it will not start as root without
            *("--no-pdf-header-footer", "--generate-pdf-document-outline"),
            *(f"--print-to-pdf={pdf}", source.as_uri()),
        ]
        result = subprocess.run(command, capture_output=True, errors="replace")
        if not pdf.exists():
            raise ValueError(f"{browser} printed nothing. {result.stderr[-1000:]}")
        return pdf.read_bytes()
