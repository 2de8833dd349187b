"""Finding: text to mentions. Neighbouring dates and times are joined, and nothing is inferred."""

from __future__ import annotations

import re
from collections.abc import Callable

from pagecomb.nlp.dates.grammar import Atom, atoms, spell
from pagecomb.nlp.dates.lexer import lower, stretches, tokenize
from pagecomb.nlp.dates.mentions import Mention, Parts
from pagecomb.nlp.dates.vocabulary import Vocabulary, all_words, pack_of, usual_words
from pagecomb.nlp.models import Language, as_language

# What may stand between two neighbours, in the grammar's symbols.
_DATE_THEN_TIME = re.compile(r"[,f@>Wb-]{0,5}(?:[\n|][,f@>-]{0,2}){0,2}")
_TIME_THEN_DATE = re.compile(r"[,f@\n-]{0,3}")
_RANGE = re.compile(r",?z?[,\n]{0,2}[->][f\n]{0,2}")
_RECORD_CHARACTERS = 200
_DAY_AND_WORD = re.compile(r"\d\.? (?:[^\W\d]{2} )?([^\W\d]{3,12})(\.?,? (?:[^\W\d]{2} )?20\d\d)?")
_SHORTEST_SURE_MONTH = 5


def find_dates(text: str, language: Language | str | None = None) -> list[Mention]:
    """The dates and times of a text, in order."""
    lowered = lower(text)
    vocabulary = _vocabulary(lowered, as_language(language))
    mentions: list[Mention] = []
    for start, end in stretches(lowered, vocabulary):
        tokens = tokenize(text, lowered, start, end, vocabulary)
        symbols = spell(tokens)
        found = list(atoms(tokens, symbols))
        if len(found) > 1:
            found = _join_neighbours(found, symbols, _date_then_time)
            found = _times_before_dates(found, symbols, mentions[-1] if mentions else None)
            found = _join_neighbours(found, symbols, _range)
        mentions += [atom.mention for atom in found if not atom.is_loose]
    return mentions


def month_named(text: str, language: Language) -> int | None:
    """The number of the month, if the text is only its name."""
    word = usual_words(language).words.get(lower(text))
    return word.parts.month if word else None


def weekday_named(text: str, language: Language) -> int | None:
    """The number of the weekday, if the text is only its name."""
    word = usual_words(language).words.get(lower(text))
    return word.parts.weekday if word else None


def _vocabulary(lowered: str, language: Language) -> Vocabulary:
    """The usual words, unless the language has no pack or the text names months in another, twice or with a year."""
    if not pack_of(language).has_pack:
        return all_words(language)
    usual = usual_words(language)
    evidence = 0
    for name, year in _DAY_AND_WORD.findall(lowered):
        is_telling = name not in usual.words and (year or len(name) >= _SHORTEST_SURE_MONTH)
        if is_telling and (word := all_words(language).words.get(name)) and word.parts.month:
            evidence += 2 if year else 1
    return all_words(language) if evidence > 1 else usual


def _join_neighbours(
    found: list[Atom], symbols: str, join: Callable[[Mention, str, Mention], Mention | None]
) -> list[Atom]:
    joined = found[:1]
    for atom in found[1:]:
        before = joined[-1]
        mention = None if before.is_loose else join(before.mention, symbols[before.right : atom.left], atom.mention)
        if mention:
            joined[-1] = Atom(
                before.left, atom.right, mention._replace(start=before.mention.start, end=atom.mention.end)
            )
        else:
            joined.append(atom)
    return joined


def _is_day(mention: Mention) -> bool:
    return not mention.has_time and (mention.has_date or mention.first.day is not None)


def _is_time(mention: Mention) -> bool:
    return mention.has_time and not mention.has_date and mention.first.day is None


def _date_then_time(date: Mention, gap: str, time: Mention) -> Mention | None:
    return date.at(time) if _is_day(date) and _is_time(time) and _DATE_THEN_TIME.fullmatch(gap) else None


def _times_before_dates(found: list[Atom], symbols: str, earlier: Mention | None) -> list[Atom]:
    """In a list of date, name and time, a time belongs to the date above it, and not to the one on the next line."""

    def join(time: Mention, gap: str, date: Mention) -> Mention | None:
        nonlocal earlier
        is_claimed = "\n" in gap and earlier and _is_day(earlier) and time.start - earlier.end <= _RECORD_CHARACTERS
        fits = _is_time(time) and _is_day(date) and _TIME_THEN_DATE.fullmatch(gap)
        earlier = time
        return date.at(time) if fits and not is_claimed else None

    return _join_neighbours(found, symbols, join)


def _range(since: Mention, gap: str, until: Mention) -> Mention | None:
    if not (since.has_date and until.has_date and since.last is None and _RANGE.fullmatch(gap)):
        return None
    if since.has_time or not until.has_time:
        return since._replace(last=until.first.at(until.last) if until.last and until.has_time else until.first)
    # In "5 May – 7 June, 10:00–17:00" the hours are those of every day.
    last = until.first.at(until.last or Parts())
    return Mention(since.start, until.end, since.first.at(until.first), last, until.time_start)
