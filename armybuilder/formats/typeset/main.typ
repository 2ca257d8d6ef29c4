#import "style.typ": *
#import "roster.typ": roster
#import "cards.typ": cards, markers
#import "plans.typ": plan-sheet
#import "book.typ": book-part
#import "map.typ": map-picture
#import "campaign.typ": chronicle, round-papers

#set document(title: if data.document == "army" { data.army.name } else { data.at(data.document).campaign })
#set page(paper: if data.paper == "letter" { "us-letter" } else { "a4" }, margin: 12mm)
// Libertinus comes with Typst, and has Latin and Cyrillic. Ligatures would change the text that is copied out.
#set text(10pt, font: ("Libertinus Serif", "Noto Sans JP"), lang: data.language, ligatures: false, hyphenate: false, number-width: "tabular")

#if data.document == "round" { round-papers(data.round) } else if data.document == "chronicle" { chronicle(data.chronicle) } else if data.document == "plans" { plan-sheet(data.plans) } else if data.document == "map" { map-picture(data.map) } else if data.document == "book" { book-part(data.book) } else {
  // Cards and markers have no heading of their own.
  set page(header: small(own(joined((data.army.name, data.army.whose)))), header-ascent: 1.5mm) if data.sheets in ("cards", "markers")
  (roster: roster, opponent: roster, cards: cards, markers: markers).at(data.sheets)(data.army)
}
