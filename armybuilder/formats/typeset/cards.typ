// What is cut out: cards, and markers. Each has a fixed size that fits both A4 and Letter, so none splits.
#import "style.typ": *

#let cut = (thickness: 0.4pt, paint: rgb("#777"), dash: "dashed")

#let tiles(bodies, columns, width, height, inset, sizes) = align(center, grid(
  columns: (width,) * columns,
  rows: height,
  align: left,
  ..bodies.map(((top, bottom)) => grid.cell(stroke: cut, breakable: false, block(width: width, height: height, inset: inset, clip: true, context {
    set par(spacing: 0.6em, leading: 0.4em)
    let room = width - 2 * inset
    let foot = block(width: room, bottom)
    fitted(top, room, height - 2 * inset - measure(foot).height - if bottom == none { 0mm } else { 1.5mm }, sizes, sizes.last())
    place(alignment.bottom, foot)
  }))),
))

#let boxes(title, count) = block(above: 1.6mm, below: 0mm, {
  text(7.5pt, fill: muted, title)
  v(1mm, weak: true)
  if count in range(1, 31) {
    let number(n) = box(width: 5mm, height: 4.4mm, stroke: 0.4pt, align(center + horizon, text(6pt, fill: muted, str(n))))
    grid(columns: 10, gutter: 0.5mm, ..range(1, count + 1).map(number))
  } else {
    box(width: 100%, height: 6mm, stroke: 0.4pt, inset: 1.5mm, if count > 0 { text(8pt, str(count)) })
  }
})

// A long name gives way first, so that the values stay readable.
#let head(army, name, subtitle, before: "") = {
  let size = if name.clusters().len() > 24 { 0.9em } else { 1.45em }
  grid(columns: (1fr, auto), column-gutter: 1mm, align: horizon, text(size, narrowed(name, before: before)), picture(army.crest, 7mm))
  par(subtitle)
  block(below: 0.1em, line(length: 100%, stroke: 0.9pt + rgb(army.colour)))
}

#let values(pairs) = grid(
  columns: (1fr, auto),
  inset: (y: 0.26em),
  stroke: (bottom: hairline),
  align: horizon,
  ..pairs.map(((name, value)) => (own(name, room: 17), text(1.25em, strong(value)))).flatten(),
)

#let honour(army, subject) = if subject in army.honours { par(text(0.85em, fill: vermilion, strong(army.honours.at(subject)))) }

#let unit-card(army, unit) = (
  {
    set block(spacing: 0.6em)
    head(army, unit.name, before: str(unit.number) + " ", [#if unit.title != "" [#emph(own(unit.title)) \ ]#badge(army.icons.at(unit.icon))~#own(unit.troop) #small("· " + unit.part + " · " + unit.profile)])
    values(("mastery", "equipment", "discipline", "morale").map(key => {
      let value = str(unit.values.at(key))
      (words.at(key), if key in unit.upgraded { underline(value) } else { value })
    }))
    honour(army, "unit:" + str(unit.number))
    if unit.leader != "" { par[#small(words.leader) #own(unit.leader)] }
    for reminder in unit.reminders { par(text(0.85em, own(reminder))) }
  },
  {
    boxes(words.figures, unit.figures)
    boxes(words.fatigue, army.exhausted_at)
    if unit.values.ammunition != none { boxes(words.ammunition, unit.values.ammunition) }
  },
)

#let character-card(army, one) = (
  {
    set block(spacing: 0.6em)
    head(army, one.name, [#own(one.office) #small("· " + one.part)])
    values(army.characteristics.zip(one.stats.map(value => if value == none { "–" } else { str(value) })))
    honour(army, "character:" + one.id)
    // Past six, the effects would shrink the whole card beyond reading.
    if one.effects.len() > 6 { par(strong(own(one.qualities, room: 17))) } else {
      for (name, effect) in one.effects { par(text(0.85em)[#strong(own(name, room: 17)) #own(effect)]) }
    }
    if one.leads != "" { par[→ #own(one.leads)] }
    par(text(0.85em, own(one.powers)))
  },
  text(8pt)[#tick-box #words.fell],
)

#let all-units(army) = army.parts.map(part => part.units).flatten()

#let cards(army) = tiles(
  all-units(army).map(unit => unit-card(army, unit)) + army.characters.map(one => character-card(army, one)),
  3, 62mm, 84mm, 3.5mm, (10pt, 9.4pt, 8.7pt, 8pt, 7pt, 6pt, 5pt, 4pt),
)

#let markers(army) = tiles(
  all-units(army).map(unit => (
    grid(
      columns: (auto, 1fr, auto), rows: auto, column-gutter: 1mm, align: horizon,
      box(height: 9mm, align(horizon, text(if unit.number > 99 { 12pt } else { 18pt }, strong(str(unit.number))))),
      align(center, narrowed(unit.name)),
      stack(spacing: 0.4mm, picture(army.crest, 4.4mm), picture(army.icons.at(unit.icon), 4.4mm)),
    ),
    none,
  )),
  5, 37mm, 12.6mm, 1.5mm, (10pt, 8pt, 6pt, 4.5pt, 3.2pt, 2.4pt),
)
