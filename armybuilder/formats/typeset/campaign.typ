// The organiser's papers: a round, and the chronicle.
#import "style.typ": *
#import "map.typ": map-with-key
#import "plans.typ": briefing
#import "roster.typ": roster

#let front(title, subtitle) = {
  block(below: 0.9em, text(2.1em, weight: "bold", own(title)))
  own(subtitle)
  line(length: 100%, stroke: 1.2pt + vermilion)
}

#let blank = box(width: 1fr, stroke: (bottom: hairline))

// One for each army, since it names characters who may be hidden from the rival.
#let slip(round, battle, army) = block(breakable: army.characters != none and army.characters.len() > 20, width: 100%, inset: 4mm, stroke: (dash: "dashed", thickness: 0.4pt), {
  par[#badge(army.crest) #strong(own(army.name)) \ #small(own(joined((battle.title, battle.name, round.campaign, round.name))))]
  par[#strong(round.words.winner) #h(1em) #for side in (..battle.sides, round.words.draw) [#tick-box~#own(side) #h(1.5em)]]
  if army.objectives.len() > 0 { par(leading: 0.8em)[#small(round.words.objectives) #h(0.5em) #for objective in army.objectives [#box[#tick-box#h(0.4em)#own(objective)] #h(1em)]] }
  par[#small(round.words.fallen) #h(0.5em) #if army.characters == none { blank } else [#for name in army.characters [#tick-box~#own(name) #h(1em)]] #tick-box~#round.words.general]
  par(leading: 1em)[#small(round.words.losses) #h(0.5em) #if army.units == none { blank } else [#for number in army.units [#box[#text("#" + str(number)) #box(width: 7mm, stroke: (bottom: 0.5pt))] #h(0.5em)]]]
  block(above: 1.6em)[#small(round.words.signature) #blank]
})

#let round-papers(round) = {
  if round.first {
    front(round.campaign, joined((round.name, ..round.when)))
    section(round.words.pairings)
    for (number, battle) in round.battles.enumerate(start: 1) {
      block(breakable: false, width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.7em), grid(
        columns: (2em, 1fr, auto),
        strong(str(number)),
        [#text(1.15em, strong(own(battle.title))) \ #small(own(joined((battle.name, battle.scenario, battle.place, battle.players, ..battle.claims))))],
        stack(dir: ltr, spacing: 1mm, ..battle.armies.map(army => picture(army.crest, 7mm))),
      ))
    }
    for line in round.byes + round.hidden { par(own(line)) }
    if round.map != none { block(breakable: false, width: 100%, above: 1.5em, map-with-key(round.map, height: 160mm)) }
  }
  for scenario in round.briefings { briefing(scenario) }
  for army in round.rosters {
    pagebreak(weak: true)
    roster(army)
  }
  if round.last and round.battles.len() > 0 {
    pagebreak(weak: true)
    section(round.words.slips)
    for battle in round.battles { for army in battle.armies { slip(round, battle, army) } }
  }
}

#let standings(story) = ruled((auto, 1fr, auto, auto, auto), story.columns, align: (right, left, right, right, right), inset: 0.45em, story.standings.map(((rank, crest, name, about, record, points, opponents)) => (
  rank, [#badge(crest) #strong(own(name)) #small(own(about))], record, strong(points), opponents,
)))

#let chronicle(story) = {
  set page(numbering: "1", margin: (x: 20mm, y: 18mm), header: strong(story.warning))
  front(story.campaign, story.about)
  section(story.words.standings)
  standings(story)
  for round in story.rounds {
    section(own(round.name))
    for battle in round.battles {
      block(sticky: true)[#strong(own(battle.outcome)) #small(own(battle.about))]
      if battle.report.len() > 0 { pad(left: 1.5em, prose(battle.report)) }
    }
    for line in round.byes { par(own(line)) }
  }
  if story.fallen.len() > 0 {
    section(story.words.fallen)
    for line in story.fallen { par(spacing: 0.7em, own(line)) }
  }
  section(story.words.chronicle)
  set text(0.9em)
  grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.75em, ..story.events.map(event => (
    small(event.when),
    [#own(event.message) #small(own(event.by))#for line in event.details [ \ #small(own(line))]],
  )).flatten())
}
