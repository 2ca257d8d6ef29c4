// The war's map with its key.
#import "style.typ": *

#let map-with-key(map, height: auto) = {
  let drawing = bytes(map.svg)
  layout(room => {
    let wide = image(drawing, format: "svg", width: room.width)
    let fits = height == auto or measure(wide).height <= height
    align(center, box(radius: 2mm, clip: true, stroke: hairline, if fits { wide } else { image(drawing, format: "svg", height: height) }))
  })
  grid(columns: (1fr, 1fr, 1fr), column-gutter: 1em, row-gutter: 0.9em, ..map.key.map(army => [#badge(army.crest) #strong(own(army.name)) #small(box(army.koku))]))
  par(small(map.note))
}

#let map-picture(map) = {
  set page(width: 190mm, height: auto, margin: 6mm, fill: rgb("#f6f2ea"))
  block(below: 0.8em)[#text(1.8em, weight: "bold", own(map.campaign)) #h(0.6em) #text(1.2em, fill: muted, map.moment)]
  set text(1.15em)
  map-with-key(map)
}
