import json

import pytest
from playwright.sync_api import expect

from tooling.loopback import Loopback

INGREDIENTS = ["250 g flour", "2 eggs", "500 ml milk", "1 pinch salt"]
STEPS = [
    "Whisk the flour, eggs, milk and salt in a bowl until the batter is smooth.",
    "Heat a pan, pour in a ladle of batter and fry for 2 minutes on each side.",
]


def items(name, lines):
    return "".join(f'<li itemprop="{name}">{line}</li>' for line in lines)


class Pancakes:
    """A recipe's page, and what a card that has read it shows."""

    body = f"""<article itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Žofie's pancakes</h1>
        <h2>Ingredients</h2><ul>{items("recipeIngredient", INGREDIENTS)}</ul>
        <h2>Method</h2><ol>{items("recipeInstructions", STEPS)}</ol></article>"""
    text = "\n".join(["Žofie's pancakes", "Ingredients", *INGREDIENTS, "Method", *STEPS])
    script_literal = json.dumps(body)

    def page(self, body=body):
        return f'<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><body>{body}'

    def are_on(self, card):
        expect(card.locator("body")).to_have_attribute("data-state", "done")
        expect(card.locator("[itemprop=recipeIngredient]")).to_have_count(len(INGREDIENTS))
        expect(card.locator("[itemtype$=Recipe]")).to_contain_text("Žofie's pancakes")


@pytest.fixture(scope="session")
def pancakes():
    return Pancakes()


@pytest.fixture
def server(site_folder):
    """A server of the site that a test may tamper with."""
    with Loopback(site_folder) as own:
        yield own


@pytest.fixture
def wait_until():
    def wait(page, condition):
        for _ in range(600):
            if condition():
                return
            page.wait_for_timeout(100)
        pytest.fail("it never happened")

    return wait


@pytest.fixture
def marked():
    """The texts of the elements that the card has marked in a host page."""
    return lambda page: page.evaluate("document.getAnimations().map((mark) => mark.effect.target.textContent)")
