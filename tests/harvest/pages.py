"""Pages, quads and archives made up for the tests."""

import io
import json
import random

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

FOODS = ["flour", "butter", "sugar", "milk", "rice", "lentils", "carrots", "onions", "cream", "oats", "barley", "peas"]
VERBS = ["Stir", "Simmer", "Fold in", "Roast", "Whisk", "Season", "Chop", "Bake"]
VENUES = ["Old Mill Hall", "Riverside Library", "Corn Exchange", "Harbour Theatre", "Orchard Community Centre"]
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"


def recipe(number):
    chance = random.Random(number)
    foods = chance.sample(FOODS, 5)
    return {
        "@type": "Recipe",
        "name": f"{foods[0].title()} and {foods[1]} pot no. {number}",
        "recipeIngredient": [f"{chance.randint(1, 9)}{chance.choice(['00 g', ' tbsp', ' cups'])} {f}" for f in foods],
        "recipeInstructions": [
            f"{chance.choice(VERBS)} the {food} in a large pan for {chance.randint(2, 30)} minutes, until tender."
            for food in foods[:3]
        ],
    }


def event(number):
    chance = random.Random(number)
    food = chance.choice(FOODS)
    return {
        "@type": "FoodEvent",
        "name": f"An evening of {food}, part {number}",
        "startDate": f"2027-03-{number % 28 + 1:02}T18:30",
        "location": {"@type": "Place", "name": chance.choice(VENUES)},
        "description": f"Join the cooking club for a relaxed talk about {food}, with a tasting and time for questions.",
    }


def recipe_body(item):
    ingredients = "".join(f"<li>{text}</li>" for text in item["recipeIngredient"])
    steps = "".join(f"<li>{text}</li>" for text in item["recipeInstructions"])
    return (
        f"<h1>{item['name']}</h1><p>We make this every winter, and everybody asks for more.</p>"
        f"<h2>Ingredients</h2><ul>{ingredients}</ul><h2>Method</h2><ol>{steps}</ol>"
    )


def event_body(item):
    return (
        f"<h1>{item['name']}</h1><p class=when>{int(item['startDate'][8:10])} March 2027, 18:30</p>"
        f"<p class=where>{item['location']['name']}</p><p>{item['description']}</p>"
    )


def page(body, *items, head="", language="en"):
    markup = "".join(
        f'<script type="application/ld+json">{json.dumps({"@context": "https://schema.org", **item})}</script>'
        for item in items
    )
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "About us", "Archive", "Contact"))
    return (
        f'<!doctype html><html lang="{language}"><head><title>The Test Kitchen</title>{markup}{head}</head><body>'
        f"<nav><ul>{menu}</ul></nav><main>{body}</main><footer><p>Thanks for reading.</p><p>Privacy</p></footer>"
    )


def recipe_page(number):
    return page(recipe_body(recipe(number)), recipe(number))


def event_page(number):
    return page(event_body(event(number)), event(number))


def quads(url, kind="Recipe"):
    return (
        f'_:n1 {TYPE} <http://schema.org/{kind}> <{url}> .\n_:n1 <http://schema.org/name> "A \\"pot\\""@en <{url}> .\n'
    )


def warc_record(url, body, *, zipped=True, status="200 OK", headers=None, day="2027-01-05", kind="response"):
    """One record, whose id is made from its URL."""
    body = body.encode() if isinstance(body, str) else body
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=zipped)
    http = StatusAndHeaders(status, list(({"Content-Type": "text/html"} | (headers or {})).items()), "HTTP/1.1")
    record = writer.create_warc_record(
        url,
        kind,
        io.BytesIO(body),
        len(body),
        warc_content_type="" if kind == "response" else "text/html",
        warc_headers_dict={"WARC-Date": f"{day}T10:00:00Z", "WARC-Record-ID": f"<urn:test:{url}>"},
        http_headers=http if kind == "response" else None,
    )
    writer.write_record(record)
    return file.getvalue()
