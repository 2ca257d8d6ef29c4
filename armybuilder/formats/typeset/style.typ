// What every document shares.
#let data = json(bytes(sys.inputs.data))
#let words = data.words
#let indigo = rgb("#27406b")
#let vermilion = rgb("#b3341f")
#let muted = rgb("#554e45")
#let hairline = 0.3pt + rgb("#9a9384")

#let picture(svg, size) = image(bytes(svg), format: "svg", width: size)
// It stands in a line of text, and makes the line no taller.
#let badge(svg) = box(width: 1.05em, height: 0.6em, place(top, dy: -0.25em, box(height: 1.05em, picture(svg, 1.05em))))
#let small(body) = text(0.85em, fill: muted, body)
#let joined(parts) = parts.filter(part => part not in ("", none)).join(" · ")
#let tick-box = box(width: 3.6mm, height: 3.6mm, stroke: 0.5pt, baseline: 0.7mm)

#let long-words = range(31).map(room => regex("[^\s]{" + str(room + 1) + ",}"))

// A player's text. A word longer than `room` letters may break anywhere, so that it stays in its box.
#let own(string, room: 14) = if long-words.at(room) not in string { string } else {
  show long-words.at(room): word => {
    let letters = word.text.clusters().map(box)
    // In a box of its own, a real word breaks only if no line can hold it.
    if letters.len() > 18 { letters.join() } else { box(letters.join()) }
  }
  string
}

// A player's Markdown, as `markdown_blocks` gives it.
#let prose(blocks, heading: body => block(sticky: true, strong(body))) = for (kind, spans, indent) in blocks {
  let body = for (string, bold, italic) in spans {
    let span = own(string, room: 30)
    if bold { span = strong(span) }
    if italic { emph(span) } else { span }
  }
  if kind == "heading" { heading[#body] } else if indent == 0 { par[#body] } else {
    let rule = if kind == "quotation" { (left: 1.5pt + hairline.paint) } else { none }
    pad(left: (indent - 1) * 0.6em, block(stroke: rule, inset: (left: 0.6em), par[#body]))
  }
}

// A name in bold, in type small enough for its widest word to fit the room that it is given.
#let narrowed(name, before: "") = layout(room => {
  let words = name.split().filter(word => word.clusters().len() <= 12)
  let widest = calc.max(room.width, ..words.map(word => measure(strong(before + word)).width + 0.2mm))
  text(room.width / widest * 1em, strong(before + own(name, room: 12)))
})

// The largest of the sizes at which the body fits; failing all, `otherwise`.
#let fitted(body, width, height, sizes, otherwise) = {
  let size = sizes.find(size => measure(text(size, body), width: width).height <= height)
  text(if size == none { otherwise } else { size }, body)
}

#let ruled(columns, header, rows, align: left, inset: 0.27em, colour: indigo) = table(
  columns: columns,
  align: align,
  inset: (x: 0.35em, y: inset),
  stroke: (_, y) => (bottom: if y == 0 { 0.9pt + colour } else { hairline }),
  table.header(..header.map(name => table.cell(align: bottom, text(0.8em, fill: colour, weight: "bold", name)))),
  ..rows.flatten(),
)

#let section(title, colour: indigo) = block(above: 1.4em, below: 0.75em, sticky: true, text(1.2em, weight: "bold", fill: colour, title))
