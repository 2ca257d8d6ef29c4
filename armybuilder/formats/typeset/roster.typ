// A roster on one sheet.
#import "style.typ": *

#let banner(army) = grid(
  columns: (auto, 1fr, auto, auto),
  column-gutter: 1em,
  align: horizon,
  picture(army.crest, 4.6em),
  {
    block(below: 0.7em, text(if army.name.clusters().len() > 36 { 1.4em } else { 2.1em }, weight: "bold", fill: rgb(army.colour), own(army.name)))
    if army.whose != "" [#strong(own(army.whose)) \ ]
    own(army.about)
  },
  align(right, {
    for budget in army.budgets [#budget.title #text(1.25em, strong(budget.spent + " / " + budget.limit)) \ ]
    text(fill: if army.legal { indigo } else { vermilion }, strong(army.verdict))
  }),
  if army.qr != none { picture(army.qr, 19mm) },
)

// A short roster has room to breathe.
#let row-space(army) = if army.parts.map(part => part.units.len()).sum() + 2 * army.characters.len() > 25 { 0.27em } else { 0.42em }

// A column's share of the free width follows its longest text.
#let share(army, text-of) = {
  let lengths = army.parts.map(part => part.units.map(unit => text-of(unit).clusters().len())).flatten()
  calc.clamp(calc.max(0, ..lengths), 16, 40) * 1fr
}

#let profile(unit) = {
  let figure(key) = if key in unit.upgraded { strong(underline(str(unit.values.at(key)))) } else { str(unit.values.at(key)) }
  box[#figure("mastery")\-#figure("equipment")\/#figure("discipline")\-#figure("morale")\/#unit.profile.split("/").last()]
}

#let units(army) = ruled(
  (auto, share(army, unit => unit.name + unit.title), auto, auto, auto, share(army, unit => unit.upgrades), share(army, unit => unit.leader), auto),
  (words.number, words.unit, words.troop, words.figures, words.profile, words.upgrades, words.leader, words.points),
  align: (right, left, left, center, left, left, left, right),
  inset: row-space(army),
  colour: rgb(army.colour),
  () + for part in army.parts.filter(part => part.units.len() + part.others.len() > 0) {
    (table.cell(colspan: 8, align: left, fill: rgb(army.colour).lighten(88%), strong(part.title)),)
    for unit in part.units {
      (
        strong(str(unit.number)),
        [#strong(own(unit.name, room: 10)) #emph(own(unit.title))],
        {
          let troop = [#badge(army.icons.at(unit.icon))~#own(unit.troop)#if unit.marks != "" [ #strong("(" + unit.marks + ")")]]
          if unit.troop.len() > 60 { box(width: 13em, troop) } else { troop }
        },
        strong(str(unit.figures)),
        profile(unit),
        own(unit.upgrades),
        own(unit.leader, room: 10),
        unit.cost,
      )
    }
    for (what, cost) in part.others { ([], table.cell(colspan: 6, own(what)), cost) }
  },
)

#let post(one) = [#strong(own(one.office))#if one.leads != "" [ → #own(one.leads)]. #small(own(one.powers))]

#let staff(army) = if army.secret {
  ruled((1fr, 3fr), (words.staff, ""), colour: rgb(army.colour), army.characters.map(one => (strong(own(one.name)), post(one))))
} else {
  let count = army.characteristics.len()
  ruled(
    (1fr, ..(auto,) * count, 1.2fr, auto),
    (words.staff, ..army.characteristics.map(name => text(0.85em, name.clusters().slice(0, calc.min(14, name.clusters().len())).join())), words.qualities, words.points),
    align: (left, ..(center,) * count, left, right),
    inset: row-space(army),
    colour: rgb(army.colour),
    for one in army.characters {
      let cells = (
        [#strong(own(one.name)) #box(small(one.part))],
        ..one.stats.map(value => strong(if value == none { "–" } else { str(value) })),
        own(one.qualities, room: 17),
        one.cost,
      )
      cells.map(cell => table.cell(stroke: (bottom: none), cell))
      (table.cell(colspan: count + 3, stroke: (top: none), inset: (top: 0.1em), post(one)),)
    },
  )
}

#let receipt(army) = {
  set text(0.85em)
  for budget in army.budgets.filter(budget => budget.items.len() + budget.limits.len() > 0) {
    let item((name, details, cost)) = [#if name != "" [#strong(own(name)) ]#own(details)~=~#strong(cost)]
    // What costs nothing is in the tables above.
    let paid = budget.items.filter(item => item.last() != "0")
    par[#text(fill: rgb(army.colour), strong(budget.title + " " + budget.spent + ".")) #paid.map(item).join("; ")]
    if budget.limits.len() > 0 {
      par[#text(fill: rgb(army.colour), strong(words.limit + " " + budget.limit + ".")) #budget.limits.map(item).join("; ")]
    }
  }
}

#let packing(army) = {
  let tick = box(width: 0.7em, height: 0.7em, stroke: 0.5pt)
  par(text(0.9em, army.packing.lines.map(line => box[#tick #own(line.label): #strong(line.count)]).join(h(1.2em, weak: true))))
}

#let roster(army) = {
  let sheet = {
    set par(spacing: 0.6em, leading: 0.42em)
    set block(spacing: 0.9em)
    let section = section.with(colour: rgb(army.colour))
    banner(army)
    units(army)
    if army.characters.len() > 0 { staff(army) }
    if army.effects.len() > 0 { par(text(0.85em, army.effects.map(((name, effect)) => [#strong(own(name)). #own(effect)]).join(" "))) }
    if not army.secret {
      section(text(0.8em, joined((army.packing.title, army.packing.total))))
      packing(army)
      section(text(0.8em, words.receipt))
      receipt(army)
    }
    section(text(0.8em, own(joined((army.clan.label, army.clan.bonus)))))
    set text(0.9em)
    par(own(army.clan.effect))
    for (reminder, mark) in army.marks { par[#strong("(" + mark + ")") #own(reminder)] }
    if army.remarks.len() > 0 { par(strong(own(joined(army.remarks)))) }
    for problem in army.problems { par(text(fill: vermilion, own(problem))) }
    par(small(army.key))
  }
  let notes = if army.notes.len() > 0 {
    set par(spacing: 0.9em, leading: 0.45em)
    section(text(0.8em, words.notes), colour: rgb(army.colour))
    for (name, note) in army.notes { par(text(0.85em)[#strong(own(name)). #own(note, room: 30)]) }
  }
  context {
    let (width, height) = (page.width - 24mm, page.height - 25mm)
    // Short notes share the sheet; long ones run on to the next.
    let brief = army.notes.map(note => note.last().len()).sum(default: 0) < 600
    let sizes = (12pt, 11pt, 10pt, 9pt, 8.2pt, 7.5pt, 6.9pt, 6.3pt, 5.7pt).filter(size => size <= army.likely_size * 1pt)
    // Measuring costs as much as typesetting, so pdf.py first tries a size that is likely to fit.
    if army.size != none { text(army.size * 1pt, sheet + notes) } else {
      fitted(sheet + if brief { notes }, width, height, sizes, 8.2pt)
      if not brief { notes }
    }
  }
}
