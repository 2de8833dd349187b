"""Every form of date and time, in every language that has a pack."""

from datetime import date

import pytest

from pagecomb.nlp.dates import find_dates, read_context, resolve
from pagecomb.nlp.models import BUNDLED

TODAY = date(2027, 1, 15)

# What each language's texts mean, in their order.
FORMS = {
    "named month": "2027-07-17",
    "weekday and no year": "2027-07-17",
    "abbreviations": "2027-10-02",
    "figures": "2027-04-05",
    "ordinal": "2027-05-01",
    "hour alone": "2027-07-17T19:00",
    "minutes": "2027-07-17T19:30",
    "evening": "2027-07-17T20:00",
    "noon": "2027-07-17T12:00",
    "hours": "2027-07-17T19:00/2027-07-17T21:00",
    "past midnight": "2027-07-17T22:00/2027-07-18T02:00",
    "days": "2027-05-28/2027-05-30",
    "months": "2027-05-28/2027-06-02",
    "years": "2027-12-11/2028-02-20",
    "days with times": "2027-05-28T18:00/2027-05-30T14:00",
    "split": "2027-07-17T19:30",
    "tomorrow": "2027-01-16T19:00",
    "zone": "2027-07-17T19:00+02:00",
}
TEXTS = {
    "en": """17 July 2027; Saturday, July 17; Sat., Oct. 2; Mon 05/04/2027; the 1st of May; July 17 at 7pm;
        17 July, 7.30 p.m.; July 17 at 8 in the evening; July 17 at noon; July 17, 7–9pm; July 17, 10pm till 2am;
        May 28 to 30; from 28 May until 2 June; 11 December – 20 February 2028; May 28 at 6pm - May 30 at 2pm;
        Sat/17/Jul/7:30pm; tomorrow at 7 pm; July 17, 7pm CEST""",
    "cs": """17. července 2027; v sobotu 17. července; so 2. říj.; 5. 4. 2027; 1. května; 17. 7. v 19 hodin;
        17. července od 19.30 hod.; 17. července v 8 hodin večer; 17. července v poledne; 17. 7. od 19 do 21 hodin;
        17. 7. 22:00–2:00; 28.–30. května; od 28. května do 2. června; 11. 12. – 20. 2. 2028;
        od pátku 28. 5. 18:00 do neděle 30. 5. 14:00; so/17/čvc/19:30; zítra v 19:00; 17. 7. 19:00 SELČ""",
    "sk": """17. júla 2027; v sobotu 17. júla; so 2. okt.; 5.4.2027; 1. mája; 17. 7. o 19. hodine;
        17. júla o 19.30 h; 17. júla o 8 večer; 17. júla napoludnie; 17. 7. od 19. do 21. hodiny;
        17. 7. 22.00 – 02.00 hod.; 28. až 30. mája; od 28. mája do 2. júna; 11. decembra – 20. februára 2028;
        28. 5. o 18:00 – 30. 5. o 14:00; so/17/júl/19:30; zajtra o 19:00; 17. 7. 19:00 SELČ""",
    "de": """17. Juli 2027; am Samstag, den 17. Juli; Sa., 2. Okt.; 05.04.27; 1. Mai; 17. Juli, 19 Uhr;
        17.7. um 19.30 Uhr; 17. Juli um 8 Uhr abends; 17. Juli, 12 Uhr mittags; 17. Juli von 19 bis 21 Uhr;
        17. Juli, 22–2 Uhr; vom 28. bis zum 30. Mai; 28. Mai bis 2. Juni; 11.12.–20.02.2028;
        28. Mai, 18 Uhr bis 30. Mai, 14 Uhr; Sa/17/Jul/19:30; morgen um 19 Uhr; 17. Juli, 19 Uhr MESZ""",
    "fr": """17 juillet 2027; le samedi 17 juillet; sam. 2 oct.; 05/04/2027; 1er mai; 17 juillet à 19 heures;
        17 juillet à 19 h 30; 17 juillet à 8 h du soir; 17 juillet à midi; 17 juillet de 19h à 21h;
        17 juillet, 22h-2h; du 28 au 30 mai; du vendredi 28 mai au mercredi 2 juin; du 11 décembre au 20 février 2028;
        du 28 mai à 18h au 30 mai à 14h; sam./17/juil./19h30; demain à 19h; 17 juillet à 19h (UTC+2)""",
    "es": """17 de julio de 2027; el sábado 17 de julio; sáb. 2 oct.; 05/04/2027; 1.º de mayo; 17 de julio a las 19 h;
        17 de julio, 19.30 horas; 17 de julio a las 8 de la noche; 17 de julio al mediodía; 17 de julio de 19 a 21 h;
        17 de julio de 22:00 a 02:00; del 28 al 30 de mayo; desde el 28 de mayo hasta el 2 de junio;
        del 11 de diciembre al 20 de febrero de 2028; del 28 de mayo a las 18:00 al 30 de mayo a las 14:00;
        sáb/17/jul/19:30; mañana a las 19:00; 17 de julio, 19:00 CEST""",
    "it": """17 luglio 2027; sabato 17 luglio; sab 2 ott; 05/04/2027; 1° maggio; 17 luglio alle 19;
        17 luglio, ore 19,30; 17 luglio alle 8 di sera; 17 luglio a mezzogiorno; 17 luglio dalle 19 alle 21;
        17 luglio dalle ore 22 alle ore 2; dal 28 al 30 maggio; dal 28 maggio al 2 giugno;
        dall'11 dicembre al 20 febbraio 2028; dal 28 maggio ore 18 al 30 maggio ore 14; sab/17/lug/19:30;
        domani alle 19; 17 luglio, 19:00 CEST""",
    "nl": """17 juli 2027; zaterdag 17 juli; za 2 okt.; 05-04-2027; de 1e mei; 17 juli om 19 uur; 17 juli, 19u30;
        17 juli om 8 uur 's avonds; 17 juli om 12 uur 's middags; 17 juli van 19.00 tot 21.00 uur;
        17 juli 22:00 - 02:00;
        28 tot en met 30 mei; 28 mei t/m 2 juni; van 11 december tot 20 februari 2028; 28 mei 18:00 tot 30 mei 14:00;
        za/17/jul/19:30; morgen om 19.00 uur; 17 juli 19:00 CEST""",
    "pt": """17 de julho de 2027; sábado, 17 de julho; sáb., 2 out.; 05/04/2027; 1º de maio; 17 de julho às 19h;
        17 de julho, 19h30; 17 de julho às 8 da noite; 17 de julho ao meio-dia; 17 de julho, das 19h às 21h;
        17 de julho, das 22h às 2h; de 28 a 30 de maio; de 28 de maio até 2 de junho;
        de 11 de dezembro a 20 de fevereiro de 2028; 28 de maio às 18h até 30 de maio às 14h; sáb/17/jul/19h30;
        amanhã às 19h; 17 de julho, 19h (GMT+2)""",
    "pl": """17 lipca 2027 r.; w sobotę 17 lipca; sob. 2 paź; 05.04.2027; 1-go maja; 17 lipca o godz. 19;
        17 lipca, godz. 19.30; 17 lipca o 8 wieczorem; 17 lipca w południe; 17 lipca w godz. 19–21;
        17 lipca od 22:00 do 2:00; 28–30 maja; od 28 maja do 2 czerwca; 11 grudnia – 20 lutego 2028;
        od 28 maja, godz. 18:00 do 30 maja, godz. 14:00; sob./17/lip/19:30; jutro o 19:00; 17 lipca, 19:00 CEST""",
}


def read(text, code):
    language = BUNDLED.language(code)
    mentions = find_dates(text, language)
    context = read_context(text, mentions, language, today=TODAY)
    periods = filter(None, (resolve(mention, context) for mention in mentions))
    return " ".join("/".join(end.isoformat() for end in period[:2] if end) for period in periods)


def test_every_pack_is_covered():
    assert sorted(TEXTS) == sorted(BUNDLED.languages)


@pytest.mark.parametrize(
    ("code", "form", "text"),
    [(code, *case) for code, texts in TEXTS.items() for case in zip(FORMS, texts.split(";"), strict=True)],
)
def test_form(code, form, text):
    text = text.strip().replace("/", "\n") if form == "split" else text.strip()
    assert read(text, code) == FORMS[form]


@pytest.mark.parametrize("code", [*TEXTS, "ja", None])
@pytest.mark.parametrize("text", ["2027-03-09 19:30", "2027/3/9 19:30", "2027年3月9日 19:30", "2027년 3월 9일 19:30"])
def test_figures_need_no_language(code, text):
    assert read(text, code) == "2027-03-09T19:30"
