"""A browser's tab without the browser: it posts the forms of a page as they were rendered."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from threading import Barrier
from urllib.parse import urldefrag, urljoin
from uuid import uuid4

from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.urls import reverse

HTMX = {"HX-Request": "true"}


def tap():
    """The headers that a page's script sends with one tap, and with each retry of it."""
    return {**HTMX, "Idempotency-Key": str(uuid4())}


def words(element):
    return " ".join(element.get_text().split())


class Tab:
    def __init__(self, user=None, client=None):
        self.client = client or Client()
        if user:
            self.client.force_login(user)

    def open(self, name, *arguments, **query):
        """Go to a route by its name. A model stands for its pk."""
        return self.go(reverse(name, args=[getattr(a, "pk", a) for a in arguments], query=query))

    def go(self, url):
        return self._show(self.client.get(url, follow=True), url)

    def post(self, url, **data):
        """A post that no page offered."""
        return self._show(self.client.post(url, data, follow=True), url)

    def follow(self, label):
        return self.go(self._find("a", label)["href"])

    def press(self, label, beside="", **typed):
        url, data = self.filled(label, beside, **typed)
        return self._show(self.client.post(url, data, follow=True), url)

    def swap(self, label, **typed):
        """Press a button as htmx does. Gives a tab of the parts that came back, and stays put."""
        url, data = self.filled(label, **typed)
        return self.showing(self.client.post(url, data, headers=HTMX))

    def showing(self, response):
        return Tab(client=self.client)._show(response, self.url)

    def filled(self, label, beside="", **typed):
        """What the first button so labelled would post, and where. False clears a tick."""
        button = self._find("button:not([type=button])", label, beside)
        form = (
            self.page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        assert typed.keys() <= {field["name"] for field in _controls(form)}
        pressed = {button["name"]: button["value"]} if button.get("name") else {}
        data = fields_in(form) | pressed | typed
        action = urljoin(self.url, button.get("formaction") or form.get("action", ""))
        return urldefrag(action).url, {k: v for k, v in data.items() if v is not False}

    @cached_property
    def page(self):
        return BeautifulSoup(self.response.text, "lxml")

    @property
    def text(self):
        return words(self.page.main)

    def texts(self, selector):
        return [words(element) for element in self.page.select(selector)]

    def value(self, name):
        return fields_in(self.page.select_one(f"[name='{name}']").find_parent("form")).get(name)

    def error(self, name):
        """What a screen reader would read out with a field that is marked as wrong."""
        field = self.page.select_one(f"[name='{name}'][aria-invalid=true]")
        described_by = field["aria-describedby"].split() if field else []
        return " ".join(words(self.page.find(id=each)) for each in described_by)

    def _find(self, selector, label, beside=""):
        for element in self.page.select(selector):
            around = element.find_parent("li") or element.find_parent(["form", "section"])
            if words(element).startswith(label) and (not beside or beside in words(around)):
                return element
        raise AssertionError(f"No “{label}” in: {self.text}")

    def _show(self, response, url):
        for location, _ in getattr(response, "redirect_chain", ()):
            url = urljoin(url, location)
        self.response, self.url = response, url
        vars(self).pop("page", None)
        return self


def _controls(form):
    """Those inside a form that name no other, and those elsewhere that name it."""
    page = list(form.parents)[-1]
    elsewhere = page.select(f"[name][form='{form['id']}']") if form.get("id") else []
    return [*form.select("[name]:not([form])"), *elsewhere]


def fields_in(form):
    data = {}
    for field in _controls(form):
        name = field["name"]
        if field.name not in ("input", "select", "textarea"):
            continue
        if field.name == "select":
            data[name] = (field.select_one("option[selected]") or field.option)["value"]
        elif field.name == "textarea":
            data[name] = field.text.removeprefix("\n")
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            data[name] = field.get("value", "on" if field.get("type") == "checkbox" else "")
    return data


def all_at_once(posts):
    """Send each (user, url, data) from a thread and connection of its own. Gives the responses."""
    clients = [Tab(user).client for user, _, _ in posts]
    start = Barrier(len(posts))

    def send(client, post):
        user, url, data = post
        if "csrfmiddlewaretoken" in data:  # Two people are never given the same page.
            data = {**data, "csrfmiddlewaretoken": f"{data['csrfmiddlewaretoken']}{user.pk}"}
        start.wait()
        try:
            return client.post(url, data, follow=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, clients, posts))
