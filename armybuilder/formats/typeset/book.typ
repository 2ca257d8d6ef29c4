// The season's book. It is set in parts, each of which is told its first page's number.
#import "style.typ": *
#import "campaign.typ": standings
#import "map.typ": map-with-key

#let justified(blocks) = {
  set par(justify: true)
  prose(blocks)
}

#let chapter(title, about: "") = block(sticky: true, width: 100%, below: 1em, inset: (bottom: 0.6em), stroke: (bottom: 1.2pt + vermilion))[
  #text(2em, weight: "bold", own(title)) #h(1fr) #text(fill: muted, about)
]

#let framed(photo, height) = block(breakable: false, width: 100%, align(center, {
  layout(room => {
    let wide = image(bytes(photo.svg), format: "svg", width: room.width)
    if measure(wide).height <= height { wide } else { image(bytes(photo.svg), format: "svg", height: height) }
  })
  if photo.caption != "" { block(above: 0.6em, emph(small(own(photo.caption, room: 24)))) }
}))

#let gallery(photos) = if photos.len() == 1 { framed(photos.first(), 60mm) } else if photos.len() > 1 {
  grid(columns: (1fr, 1fr), gutter: 4mm, ..photos.map(photo => framed(photo, 70mm)))
}

#let podium(places) = align(center, grid(columns: if places.len() > 3 { (1fr,) * places.len() } else { (44mm,) * places.len() }, column-gutter: 4mm, align: center + top, ..places.map(one => [
  #block(height: 24mm, align(bottom, picture(one.crest, if one.place == 1 { 24mm } else { 17mm })))
  #text(1.5em, fill: vermilion, strong(str(one.place))) \
  #strong(own(one.name)) \
  #small(own(one.player))
])))

#let opening(book) = {
  page(footer: none, align(center + horizon, {
    text(3.2em, weight: "bold", own(book.campaign))
    v(2mm)
    line(length: 40%, stroke: 1.5pt + vermilion)
    v(2mm)
    text(1.2em, own(book.about))
    v(10mm)
    for photo in book.cover { framed(photo, 120mm) }
    v(10mm)
    stack(dir: ltr, spacing: 3mm, ..book.crests.map(crest => picture(crest, 11mm)))
  }))
  text(1.1em, justified(book.introduction))
  if book.podium.len() > 0 { block(above: 2em, breakable: false, width: 100%, podium(book.podium)) }
  section(book.words.standings)
  standings(book)
  let plain(columns, align, rows) = table(columns: columns, align: align, stroke: (_, _) => (bottom: hairline), inset: 0.45em, ..rows.flatten().map(own))
  if book.teams.len() > 0 {
    section(book.words.teams)
    plain((auto, 1fr, auto), (right, left, right), (("#", "", book.words.mean_points),) + book.teams)
  }
  if book.records.len() > 0 {
    section(book.words.records)
    plain((auto, 1fr, auto), (left, left, right), book.records)
  }
  if book.map != none {
    block(breakable: false, width: 100%, above: 1.5em, { section(book.map.moment); map-with-key(book.map, height: 150mm) })
  }
}

#let battle(one) = {
  let crests(side) = stack(dir: ltr, spacing: 1mm, ..side.map(crest => picture(crest, 8mm)))
  block(sticky: true, above: 2em, width: 100%, inset: (bottom: 0.5em), stroke: (bottom: hairline), grid(
    columns: (1fr, auto, auto), column-gutter: 3mm, align: horizon,
    [#text(1.4em, fill: indigo, strong(own(one.name))) \ #small(own(one.about))], ..one.crests.map(crests),
  ))
  if one.claims != "" { block(sticky: true, small(own(one.claims))) }
  block(sticky: one.photos.len() > 0, par[#strong(own(one.outcome))#for fact in one.facts [ \ #own(fact)]])
  // The photos come first, so that none is left alone on a round's last page.
  gallery(one.photos)
  justified(one.summary)
  for report in one.reports {
    block(width: 100%, inset: (left: 4mm, y: 1mm), stroke: (left: 2pt + rgb(report.colour)), {
      justified(report.blocks)
      par[#if report.honour != none { text(fill: vermilion, own(report.honour)) } #h(1fr) #emph(small("— " + own(report.by)))]
    })
  }
}

#let round(book) = {
  if book.name != "" { chapter(book.name, about: book.date) }
  text(1.05em, emph(justified(book.dispatch)))
  if book.map != none { block(breakable: false, width: 100%, { section(book.map.moment); map-with-key(book.map + (note: ""), height: 105mm) }) }
  for line in book.cessions { par(own(line)) }
  for one in book.battles { battle(one) }
}

#let in-two-columns(lines) = text(0.9em, grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 0.6em, ..lines.map(own)))

#let army(one, words) = {
  let colour = rgb(one.colour)
  let caption(title) = block(sticky: true, above: 1.1em, below: 0.6em, text(fill: colour, strong(title)))
  block(sticky: true, above: 2em, width: 100%, inset: (bottom: 0.5em), stroke: (bottom: 0.9pt + colour), grid(
    columns: (auto, 1fr), column-gutter: 3mm, align: horizon,
    picture(one.crest, 12mm), [#text(1.5em, strong(own(one.name))) \ #small(own(one.about))],
  ))
  gallery(one.photos)
  if one.hidden != "" { par(emph(one.hidden)) }
  if one.units.len() > 0 { caption(words.first_roster); in-two-columns(one.units) }
  if one.changes.len() > 0 { caption(words.changes) }
  for (battle, lines) in one.changes { block(sticky: true, below: 0.6em, text(0.9em, strong(battle))); in-two-columns(lines) }
  for (title, lines) in ((words.honours, one.honours), (words.fallen, one.fallen)) {
    if lines.len() > 0 { caption(title); par(lines.map(own).join(linebreak())) }
  }
}

#let book-part(book) = {
  set page(margin: (x: 20mm, y: 20mm), footer: context small[#own(book.campaign) #h(1fr) #(here().page() + book.page - 1)])
  set text(10.5pt)
  if book.kind == "opening" { opening(book) } else if book.kind == "round" { round(book) } else if book.kind == "armies" {
    if book.first { chapter(book.words.armies) }
    for one in book.armies { army(one, book.words) }
  } else {
    if book.first { chapter(book.words.photos) }
    gallery(book.photos)
  }
}
