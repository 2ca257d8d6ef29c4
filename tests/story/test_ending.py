"""The podium, the records and the book."""

import io

from pypdf import PdfReader

from armybuilder.web.markdown import Block, Span, markdown_blocks
from campaigns.story import book

from ..clients import ok, pdf_pages
from ..pictures import jpeg, upload


def test_the_podium_leaves_drop_outs_off_and_shares_places(told):
    three, four = told.club.join("Three"), told.club.join("Four")
    told.club.fight(told.one, told.two)
    told.club.fight(three, four, winner=None)
    told.one.act("leave")
    ending = ok(told.club.get("ending"))
    assert [(one["place"], one["name"]) for one in ending["podium"]] == [(1, "Three"), (1, "Four"), (3, "Two")]
    records = {record["code"]: (record["value"], record["names"]) for record in ending["records"]}
    assert records == {"wins": (2, ["One"]), "streak": (2, ["One"]), "fallen": (1, ["One"])}
    ok(told.club.post("end"))
    assert "Longest run of victories One 2" in three.pages.text(f"/campaigns/{told.club.id}/")


def read_book(told):
    return told.organiser.get(f"campaigns/{told.club.id}/book.pdf").content


def test_the_book_has_the_whole_season_with_its_pages_in_order(told, monkeypatch):
    monkeypatch.setattr(book, "_PASSAGES_IN_A_PART", 1)
    ok(told.club.post("map"))
    ok(told.club.post("front", {"introduction": "Six armies"}))
    ok(told.write(told.one, "#import <b>x</b> $y$", honour="unit:5"))
    for path in (f"battles/{told.battle}", f"armies/{told.one.id}", *[f"campaigns/{told.club.id}"] * 2):
        ok(upload(told.one, f"{path}/photos/", jpeg(), caption="Banners"))
    ok(told.one.do("add_unit", part="reinforcement", troop="cavalry"))
    told.club.fight(told.one, told.two)
    content = read_book(told)
    pages = pdf_pages(content)
    text = " ".join(" ".join(pages).split())
    for words in ("Six armies", "After round 1", "#import <b>x</b> $y$", "Distinguished: #5 Shadow", "† Aki", "is new"):
        assert words in text
    assert [page.split()[-1] for page in pages[1:]] == [str(number) for number in range(2, len(pages) + 1)]
    assert sum(len(page.images) for page in PdfReader(io.BytesIO(content)).pages) == text.count("Banners") == 4


def test_the_book_keeps_a_reports_emphasis_and_numbered_lists(told):
    ok(told.write(told.one, "Plain **Strong** *Slanted*\n\n3. Ford\n4. Hill\n\n- Camp"))
    content = read_book(told)
    fonts = {}

    def note_the_font(text, _matrix, _text_matrix, font, _size):
        for word in text.split():
            fonts[word] = font["/BaseFont"]

    for page in PdfReader(io.BytesIO(content)).pages:
        page.extract_text(visitor_text=note_the_font)
    assert ("Regular" in fonts["Plain"], "Bold" in fonts["Strong"], "Italic" in fonts["Slanted"]) == (True, True, True)
    assert "3. Ford 4. Hill • Camp" in " ".join(" ".join(pdf_pages(content)).split())


def test_a_text_with_emphasis_on_every_word_is_printed_plain():
    assert markdown_blocks("*a* b\nc") == [Block("text", [Span("a", italic=True), Span(" b\nc")])]
    assert markdown_blocks("*a* **b** " * 200) == [Block("text", [Span(" ".join(["a b"] * 200))])]


def test_paper_keeps_nesting_quotations_and_addresses():
    blocks = markdown_blocks("1. One\n   - Inner\n\n> See [the map](https://example.org/карта), <https://example.org>")
    assert [(block.kind, block.indent) for block in blocks] == [("text", 2), ("text", 4), ("quotation", 1)]
    assert blocks[2].spans == [Span("See the map (https://example.org/карта), https://example.org")]


def test_even_the_organisers_book_holds_only_what_every_member_may_see(told):
    ok(told.write(told.one, honour="unit:5"))
    told.club.join("Late")
    text = " ".join(pdf_pages(read_book(told)))
    assert ("We won" in text, "Shadow" in text, "Aki" in text) == (True, False, False)
