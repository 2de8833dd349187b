"""Events in markup, and how the text corrects them."""

from __future__ import annotations

import pytest

from tests.events.sites import assert_one_event, events_in, site

ABOUT = "An evening of songs from the coast, with the harbour choir and friends, in aid of the lifeboat station."


def event(**properties):
    return {"@context": "https://schema.org", "@type": "MusicEvent", "name": "Sea Songs"} | properties


def marked(text="", **properties):
    markup = event(**{"startDate": "2027-03-13T19:30"} | properties)
    return site(f"<h1>Sea Songs</h1>{text}<p>{ABOUT}</p>", "Sea Songs | Harbour Arts", markup=markup)


def place(**address):
    return {"@type": "Place", "name": "Corn Hall", "address": {"@type": "PostalAddress"} | address}


@pytest.mark.parametrize(
    ("properties", "wanted"),
    [
        ({"startDate": "2027-03-13T19:30:00+01:00"}, {"start": "2027-03-13T19:30+01:00"}),
        ({"startDate": "March 13, 2027 7:30 PM"}, {"start": "2027-03-13T19:30"}),
        (
            {"startDate": "2027-03-13T00:00", "endDate": "2027-03-14T23:59"},
            {"start": "2027-03-13", "end": "2027-03-14"},
        ),
        ({"endDate": "01:00"}, {"end": "2027-03-14T01:00"}),
        ({"endDate": "2027-03-01"}, {"end": None}),
        ({"doorTime": "18:30"}, {"doors": "2027-03-13T18:30"}),
        ({"eventStatus": "https://schema.org/EventPostponed"}, {"status": "postponed"}),
        ({"name": "Sea Songs | Harbour Arts"}, {"name": "Sea Songs"}),
        ({"name": "Sea Songs - 13 March 2027"}, {"name": "Sea Songs"}),
        ({"location": {"@type": "Place", "name": "TBA"}}, {"location": None}),
        ({"location": {"@type": "VirtualLocation", "url": "https://example.org/live"}}, {"venue": "Online"}),
        ({"location": "Corn Hall, 2 Market Street"}, {"venue": "Corn Hall", "address": "2 Market Street"}),
        (
            {
                "location": place(
                    streetAddress="2 Elm St", addressLocality="Ames", addressRegion="IA", postalCode="50010"
                )
            },
            {"venue": "Corn Hall", "address": "2 Elm St, Ames, IA 50010"},
        ),
        (
            {"location": place(streetAddress="Dlouhá 12", addressLocality="Praha", postalCode="110 00")},
            {"address": "Dlouhá 12, 110 00 Praha"},
        ),
        (
            {"offers": {"@type": "Offer", "price": "12", "priceCurrency": "GBP", "url": "/buy"}},
            {"price": "12 GBP", "ticket_url": "https://example.org/buy"},
        ),
        ({"offers": {"@type": "Offer", "url": "javascript:buy()"}}, {"ticket_url": None}),
        ({"description": "An evening of songs from the coast, with the harbour choir and..."}, {"description": ABOUT}),
    ],
)
def test_properties(properties, wanted):
    assert_one_event(marked(**properties), **wanted)


@pytest.mark.parametrize("start", ["", "soon", "1970-01-01T00:00:00Z", "2027-02-30"])
def test_markup_without_a_start_is_no_event(start):
    assert events_in(marked(startDate=start)) == ()


@pytest.mark.parametrize(
    ("text", "properties", "wanted"),
    [
        (
            "March 13, 2027, 7:30 PM",
            {"startDate": "2027-03-14T00:30:00Z", "endDate": "2027-03-14T02:30:00Z"},
            {"start": "2027-03-13T19:30", "end": "2027-03-13T21:30"},
        ),
        ("March 13, 2027, 7:30 PM", {"startDate": "2027-03-13T19:30:00Z"}, {"start": "2027-03-13T19:30"}),
        ("March 13, 2027, 7:30 PM", {"startDate": "2027-03-13"}, {"start": "2027-03-13T19:30"}),
        ("March 13, 7:30 PM", {"startDate": "2029-03-13T19:30"}, {"start": "2029-03-13T19:30", "inferred": ()}),
        ("March 13, 2027. Doors 7:30 PM, show 8:30 PM", {}, {"start": "2027-03-13T20:30", "doors": "2027-03-13T19:30"}),
        ("New date: April 10, 2027, 7:30 PM", {}, {"start": "2027-04-10T19:30", "status": "rescheduled"}),
        ("Cancelled", {"eventStatus": "EventScheduled"}, {"status": "cancelled"}),
        ("March 13, 2027, 7:30 PM</p><p>Venue: Corn Hall", {}, {"venue": "Corn Hall", "origin": "both"}),
    ],
)
def test_the_text_wins_on_facts(text, properties, wanted):
    assert_one_event(marked(f"<p>{text}</p>", **properties), **wanted)


def test_confidence_follows_the_texts_agreement():
    confirmed, unchecked, in_utc = (
        events_in(page)[0].confidence
        for page in (marked("<p>13 March 2027, 7:30pm</p>"), marked(), marked(startDate="2027-03-13T19:30Z"))
    )
    assert confirmed > unchecked >= 0.9 > in_utc


def test_showings_are_kept_and_teasers_are_not():
    markup = [
        event(name="Quiz Night", startDate="2027-03-05T20:00"),
        event(startDate="2027-03-13T19:30"),
        event(startDate="2027-03-14T15:00"),
    ]
    events = events_in(site(f"<h1>Sea Songs</h1><p>{ABOUT}</p>", "Sea Songs | Harbour Arts", markup=markup))
    assert [(each.name, each.start) for each in events] == [
        ("Sea Songs", "2027-03-13T19:30"),
        ("Sea Songs", "2027-03-14T15:00"),
    ]


@pytest.mark.parametrize("teasers", [["Quiz Night"], ["Quiz Night", "Open Mic"]])
def test_marked_teasers_yield_to_the_pages_unmarked_event(teasers):
    body = f"<h1>Sea Songs</h1><p>When: Saturday 13 March 2027, 7:30pm</p><p>Where: Corn Hall</p><p>{ABOUT}</p>"
    markup = [event(name=name, startDate="2027-04-02T20:00") for name in teasers]
    assert_one_event(site(body, "Sea Songs | Harbour Arts", markup=markup), name="Sea Songs", start="2027-03-13T19:30")


def test_an_event_named_after_its_venue_does_not_stand_for_the_programme():
    names = ["Quiz", "Tram Shed Birthday", "Open Mic"]
    markup = [event(name=name, startDate=f"2027-03-0{day}T20:00") for day, name in enumerate(names, 1)]
    assert [each.name for each in events_in(site("<p>Loading</p>", "Tram Shed | Events", markup=markup))] == names


def test_an_event_described_twice_is_given_once():
    markup = [event(startDate="2027-03-13", url="/songs"), event(startDate="2027-03-13T19:30", location="Corn Hall")]
    page = site("<h1>Sea Songs</h1>", "Sea Songs", markup=markup)
    assert_one_event(page, start="2027-03-13T19:30", url="https://example.org/songs", venue="Corn Hall")


def test_a_marked_programme_gives_every_event():
    markup = [event(name=name, startDate=f"2027-03-0{day}T20:00") for day, name in enumerate(["Quiz", "Open Mic"], 1)]
    assert [each.name for each in events_in(site("<h1>What's on</h1>", "Events", markup=markup))] == [
        "Quiz",
        "Open Mic",
    ]
