// The reference sheet. No entry is split over a column or a page unless it is too long to help it.

#import "theme.typ": *
#import "paper.typ": full-height, full-width, masthead, sheet
#import "prose.typ": divided, prose, typed

#let smallest = 8.5pt
#let gutter = 5mm
#let row-gap = 3.2mm
#let columns-of(width, count) = (width - (count - 1) * gutter) / count
#let column = columns-of(full-width, 3)

#let words(blocks, width) = block(width: width, prose(blocks, width, gap: 0.72em))

#let entry-heading(source) = block(
  width: 100%,
  sticky: true,
  below: 1.5mm,
  stroke: (bottom: hairline),
  inset: (bottom: 0.7mm),
  grid(
    columns: (6.2mm, 1fr, auto),
    align: horizon,
    icon(source.icon, 4.8mm, fill: oxblood),
    heading(level: 2, text(1.25em, {
      if source.number != none { text(fill: oxblood)[#source.number. ] }
      typed(source.name, column - 18mm)
    })),
    text(fill: oxblood, weight: "bold", source.ability),
  ),
)

#let row(cells, count: 3) = block(breakable: false, grid(
  columns: (1fr,) * count,
  column-gutter: gutter,
  ..cells,
))

// Text in three columns of much the same height, and in further rows of them if it is very long.
#let spread(blocks, width, size) = {
  let height-of(blocks) = measure(text(size, words(blocks, width))).height
  let height = calc.min(height-of(blocks) / 3 + size, 90mm)
  while true {
    let (rest, pieces) = (blocks, ())
    while rest != () {
      let (taken, left-over) = divided(rest, blocks => height-of(blocks) <= height)
      pieces.push(words(taken, width))
      rest = left-over
    }
    if pieces.len() <= 3 or height >= 90mm { return pieces.chunks(3).map(row) }
    height += size * 1.1
  }
}

#let ranks(source) = grid(
  columns: (auto, auto, ..source.heads.map(_ => 1fr)),
  align: (x, _) => horizon + if x == 0 { left } else { center },
  inset: (x, _) => (y: 1.15mm, right: if x < 2 { 1.2mm } else { 0mm }),
  stroke: (bottom: hairline),
  strong[Rank], text(fill: muted)[HD 0], ..source.heads.map(head => text(fill: muted, head)),
  ..source
    .rows
    .map(row => (
      pips(row.rank, fill: oxblood) + h(0.5em) + row.label,
      strong(row.number),
      ..row.faces,
    ))
    .flatten(),
  grid.cell(
    colspan: source.heads.len() + 2,
    stroke: none,
    text(fill: muted, emph[The face needed by the target’s HD, with no modifier.]),
  ),
)

#let panel-inset = 3mm
#let panel(body) = block(
  width: 100%,
  breakable: false,
  inset: panel-inset,
  fill: cream,
  stroke: if thrifty { hairline },
  radius: 1.5mm,
  body,
)

#let chapter(source, beside: none, size: 9pt) = {
  let name = block(below: 0.8em, heading(level: 2, text(1.25em, fill: oxblood, source.name)))
  let inside = full-width - 2 * panel-inset
  if beside == none {
    return panel(name + spread(source.blocks, columns-of(inside, 3), size).join())
  }
  let half = columns-of(inside, 2)
  let ours = source.blocks.filter(each => each.ours)
  let theirs = source.blocks.filter(each => not each.ours)
  panel(row(count: 2, (name + words(theirs, half), beside + v(1mm) + words(ours, half))))
}

// An entry this much of a page high in one column takes the whole width instead.
#let tall = 0.27

#let entry-rows(entries, size) = {
  let is-tall(entry) = (
    measure(text(smallest, words(entry.blocks, column))).height > tall * full-height
  )
  let narrow = entries.filter(entry => not is-tall(entry))
  narrow.map(entry => entry-heading(entry) + words(entry.blocks, column)).chunks(3).map(row)
  for entry in entries.filter(is-tall) {
    let (opening, ..rest) = spread(entry.blocks, column, size)
    (block(breakable: false, entry-heading(entry) + opening), ..rest)
  }
}

// A table's own maneuvers come after the standard ones, so that they push none off its page.
#let rows(side, size) = {
  let (first, ..others) = side.chapters
  (
    chapter(first, size: size, beside: if side.ranks != none { ranks(side.ranks) }),
    ..entry-rows(side.entries.filter(entry => not entry.added), size),
    ..entry-rows(side.entries.filter(entry => entry.added), size),
    ..others.map(each => chapter(each, size: size)),
  ).map(each => text(size, each))
}

#let running-head = 7mm
#let continued(side) = block(height: running-head - row-gap, width: 100%, align(bottom, text(
  11pt,
  fill: oxblood,
  strong[#side.title, continued],
)))

// The rows that each page takes, and the height that it has to spare.
#let paged(rows) = {
  let pages = ((rows: (), spare: full-height + row-gap),)
  for each in rows {
    let height = measure(each, width: full-width).height + row-gap
    if height > pages.last().spare {
      pages.push((rows: (), spare: full-height + row-gap - running-head))
    }
    pages.last().rows.push(each)
    pages.last().spare -= height
  }
  pages
}

#let most-pages = (combat: 1, martial: 2)
#let sizes = (combat: (9.5pt, 9pt, smallest), martial: (10pt, 9.5pt, 9pt, smallest))

#let reference(part) = for side in part.sides {
  let credit = [
    #side.credits.join(" ") #icon-credit
    What follows “#part.ours” is our reading, not the author’s.
  ]
  sheet(note: credit, context {
    let most = most-pages.at(side.family)
    let pages = ()
    for size in sizes.at(side.family) {
      // Homebrew can run far past the limit, and then no size but the smallest is worth trying.
      if pages.len() > most + 1 and size != smallest { continue }
      let (opening, ..rest) = rows(side, size)
      pages = paged((block(masthead(side.title, part.table) + v(row-gap) + opening), ..rest))
      if pages.len() <= most { break }
    }
    let filled(each) = {
      let share = calc.min(calc.max(each.spare - 1mm, 0mm) / each.rows.len(), 5mm)
      for row in each.rows { block(above: row-gap + share, row) }
    }
    pages.map(filled).join(pagebreak() + continued(side))
  })
}
