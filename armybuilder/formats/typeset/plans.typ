// A battle's plans, side by side, and a scenario's briefing.
#import "style.typ": *

#let cell(title, lines, colour, across: 1) = grid.cell(stroke: 0.5pt + colour, inset: 0.45em, {
  block(below: 0.6em, text(0.8em, fill: muted, title))
  grid(columns: (1fr,) * across, gutter: 0.7em, ..lines)
  if lines.len() == 0 { v(0.8em) }
})

#let cells(all) = block(spacing: 0.5em, grid(columns: (1fr,) * all.len(), column-gutter: 0.4em, ..all))
#let caption(title) = block(above: 1em, below: 0.5em, sticky: true, strong(title))

#let unit-line(unit) = [
  #strong(own(unit.tag)) \
  #small[#unit.figures × #own(unit.troop_name)#if unit.leaders != "" [ \ #emph(own(unit.leaders))]]
]

#let one-plan(plan, words) = {
  let colour = rgb(plan.colour)
  par[#badge(plan.crest) #text(1.25em, strong(own(plan.name))) \ #small(own(joined(plan.about)))]
  par[#words.value #strong(plan.value) #h(1em) #words.commands #strong(own(plan.commander))]
  for problem in plan.problems { par(text(fill: vermilion, own(problem))) }
  if plan.scouts != none {
    caption[#words.scouts #small(plan.scouts.roll)]
    if plan.scouts.saw {
      cells(plan.scouts.cells.map(one => cell(one.title, one.units.map(unit => [#unit.figures × #own(unit.troop_name)]), muted)))
    } else { words.nothing }
  }
  for row in plan.rows {
    if row.title != "" { caption(row.title) } else { v(0.5em) }
    cells(row.cells.map(one => cell(one.title, one.units.map(unit-line), colour, across: if row.cells.len() == 1 { 3 } else { 1 })))
  }
  v(0.3em)
  for work in plan.works.filter(work => work.in_camp > 0) { par(spacing: 0.7em)[#own(work.name) · #words.camp #work.in_camp/#work.pieces] }
  for one in plan.staff { par(spacing: 0.7em)[#strong(own(one.name)), #own(one.office). #small(own(one.duties))] }
  let ordered = plan.units.filter(unit => unit.orders != "")
  if plan.orders != "" or ordered.len() > 0 {
    caption(words.orders)
    par(own(plan.orders, room: 30))
    for unit in ordered { par(spacing: 0.7em)[#strong(own(unit.tag)) #own(unit.orders, room: 30)] }
  }
}

#let plan-sheet(sheet) = {
  let several = sheet.plans.len() > 1
  set page(flipped: several)
  let body = {
    block(below: 0.6em)[#text(1.6em, strong(own(sheet.title))) #h(0.6em) #own(joined((sheet.scenario, sheet.campaign)))]
    line(length: 100%, stroke: 1.2pt + vermilion)
    grid(columns: (1fr,) * calc.min(sheet.plans.len(), 2), gutter: 2em, ..sheet.plans.map(plan => one-plan(plan, sheet.words)))
  }
  context {
    let (width, height) = if several { (page.height, page.width) } else { (page.width, page.height) }
    fitted(body, width - 24mm, height - 25mm, (11pt, 10pt, 9pt, 8pt, 7pt), 9pt)
  }
}

#let briefing(scenario) = {
  pagebreak(weak: true)
  block(below: 0.6em, text(1.8em, strong(own(scenario.name))))
  line(length: 100%, stroke: 1.2pt + vermilion)
  for battle in scenario.battles { par(spacing: 0.7em, small(own(battle))) }
  if scenario.picture != none { align(center, image(bytes(scenario.picture), format: "svg", width: 100%, height: 80mm, fit: "contain")) }
  prose(scenario.briefing, heading: section)
  for (role, terms) in scenario.terms { par[#strong(role) #h(0.5em) #own(terms)] }
  if scenario.objectives.len() > 0 {
    v(0.5em)
    ruled((1fr, auto, auto), scenario.columns, align: (left, left, right), inset: 0.45em, scenario.objectives.map(row => row.map(own)))
  }
}
