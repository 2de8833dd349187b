import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

SAMPLE = Path(__file__).parents[2] / "formats" / "samples" / "box-1.json"


def names(box):
    return box.page.locator(".rows strong")


def restore(box, data):
    with box.page.expect_file_chooser() as chooser:
        box.press("Restore")
    chooser.value.set_files({"name": "box.json", "mimeType": "application/json", "buffer": data})
    return box.page.locator(".toast")


@pytest.fixture
def box(visit):
    """The box page, filled from the saved sample of its file format."""
    box = visit("box.html")
    expect(box.page.get_by_text("Your box is empty")).to_be_visible()
    expect(restore(box, SAMPLE.read_bytes())).to_have_text("Added or updated: 3")
    return box


def test_what_is_saved_is_kept_once_with_later_changes(demo, visit):
    for _ in range(2):
        demo.recipe()
        demo.save()
    demo.correct({"Title": "Sunday pancakes"})
    demo.press("More")
    demo.listing().get_by_label("Seed swap").check()
    demo.save()
    box = visit("box.html")
    expect(names(box)).to_have_text(["Sunday pancakes", "Seed swap"])
    box.page.get_by_role("link", name="Sunday pancakes").click()
    expect(box.page.locator("[itemprop=recipeIngredient]").first).to_have_text("250 g flour")
    box.page.go_back()
    expect(box.page.locator(".safekeeping")).to_contain_text("may drop it")


def test_a_version_1_file_opens_and_is_written_back_the_same(box):
    expect(names(box)).to_have_text(["Rainy day pancakes", "Míchaná vejce", "Lantern walk"])
    name, data = box.download("Back up")
    assert name == "pagecomb-box-2027-01-15.json"
    assert json.loads(data) == json.loads(SAMPLE.read_bytes())
    expect(restore(box, data)).to_have_text("Added or updated: 0")


def test_a_version_1_database_opens(demo, visit):
    demo.page.evaluate(
        """entries => new Promise((resolve) => {
            const request = indexedDB.open("pagecomb", 1);
            request.onupgradeneeded = () => {
                const store = request.result.createObjectStore("entries", { keyPath: "id" });
                for (const entry of entries) store.put(entry);
            };
            request.onsuccess = () => resolve(request.result.close());
        })""",
        json.loads(SAMPLE.read_bytes())["entries"],
    )
    expect(names(visit("box.html"))).to_have_text(["Rainy day pancakes", "Míchaná vejce", "Lantern walk"])


def test_search_ignores_case_and_accents_and_looks_inside(box):
    for query, found in {
        "MICHANA": ["Míchaná vejce"],
        "milk rainy": ["Rainy day pancakes"],
        "weir": ["Lantern walk"],
    }.items():
        box.page.get_by_role("searchbox").fill(query)
        expect(names(box)).to_have_text(found)
    box.page.get_by_role("searchbox").fill("caviar")
    expect(box.page.get_by_text("Nothing in the box matches.")).to_be_visible()


def test_one_shopping_list_adds_up_the_chosen_recipes_as_scaled(demo, visit):
    demo.recipe()
    demo.save()
    demo.recipe(name="Flatbread", recipeYield="1", recipeIngredient=["150 g flour", "1 tsp salt"])
    demo.press("More")
    demo.save()
    box = visit("box.html")
    for name in ("Flatbread", "Rainy day pancakes"):
        box.page.get_by_label(name).check()
    box.press("Shopping list")
    box.page.get_by_label("2 eggs").check()
    assert sorted(box.copied("Copy").splitlines()) == ["2 tsp salt", "500 g flour", "500 ml milk"]


def test_an_event_keeps_its_zone(box):
    box.page.get_by_label("Lantern walk").check()
    box.press("Export")
    (event,) = Calendar.from_ical(box.download("Download iCalendar")[1]).walk("VEVENT")
    assert event.start == datetime(2027, 3, 9, 18, 30, tzinfo=UTC)


def test_removing_can_be_undone(box):
    box.page.get_by_label("Lantern walk").check()
    box.press("Remove")
    expect(names(box)).to_have_count(2)
    box.press("Undo")
    expect(names(box)).to_have_count(3)


def test_a_bad_file_is_refused_whole(box):
    sample = SAMPLE.read_text(encoding="utf-8").replace('"id": "', '"id": "other')
    for text, message in [
        ("{", "damaged"),
        ("[]", "not a pagecomb box"),
        (sample.replace('"version": 1', '"version": 2', 1), "newer pagecomb"),
        (sample.replace("2027-03-09T18:30", "next week"), "damaged"),
        (sample.replace("2027-03-09T18:30", "2027-02-30T18:30"), "damaged"),
        (sample.replace('"servings": 4', '"servings": "many"'), "damaged"),
        (sample.replace("Europe/London", "Middle/Earth"), "damaged"),
        ('{"format": "pagecomb-box", "version": 1, "entries": [null]}', "damaged"),
    ]:
        expect(restore(box, text.encode())).to_contain_text(message)
        box.press("Close")
    box.page.reload()
    expect(names(box)).to_have_count(3)


def test_only_web_links_from_a_file_become_links(visit):
    box = visit("box.html")
    restore(box, SAMPLE.read_bytes().replace(b"https://", b"javascript://"))
    box.page.get_by_role("link", name="Rainy day pancakes").click()
    expect(box.page.locator("article h2")).to_have_text("Rainy day pancakes")
    expect(box.page.locator("article a")).to_have_count(0)


def test_refused_storage_is_explained(visit):
    refuse = "IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError'); }"
    window = visit("card.html", refuse)
    window.recipe()
    window.press("Save")
    expect(window.page.locator(".toast")).to_contain_text("refuses to store your box")
    expect(visit("box.html", refuse).page.get_by_role("alert")).to_contain_text("Export to a file instead")
