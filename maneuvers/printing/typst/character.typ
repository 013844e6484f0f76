// The character sheet. Whatever changes in play has room beside it for a pencil.

#import "theme.typ": *
#import "paper.typ": dotted, full-width, masthead, section, sheet
#import "prose.typ": one-line-size, prose, wrapped

#let gap = 2.2mm

#let boxed(name, side, body) = block(width: 100%, height: 16.5mm, {
  set align(side)
  block(
    width: 100%,
    inset: (x: if side == left { 2mm } else { 0mm }, y: 1.2mm),
    radius: (top: 1.5mm),
    fill: cream,
    label-text(name, size: 7.5pt),
  )
  block(width: 100%, height: 1fr, inset: (x: if side == left { 2mm } else { 1mm }), align(
    horizon,
    body,
  ))
  place(top + left, rect(width: 100%, height: 100%, radius: 1.5mm, stroke: 0.6pt + faint))
})

#let over(value, size, under) = stack(
  spacing: 1.6mm,
  text(size, strong(value)),
  ..if under != none { (text(8.5pt, fill: muted, under),) },
)

#let stat(name, value, under: none, size: 17pt) = boxed(name, center, layout(room => {
  over(value, one-line-size(strong(value), room.width, (size, 14pt, 11pt, 9pt)), under)
}))

// A printed number, and the rest of the box for what it becomes.
#let tally(name, printed, under) = boxed(name, left, over(printed, 14pt, under))

#let stats(columns, ..boxes) = grid(columns: columns, column-gutter: gap, ..boxes)

#let numbers(part) = {
  set block(spacing: 0mm)
  grid(
    columns: (6fr, 5fr),
    column-gutter: 5mm,
    section[Abilities]
      + stats((1fr,) * 6, ..part.abilities.map(each => stat(
        each.name,
        each.score,
        under: each.modifier,
      ))),
    section[Saves]
      + stats((1fr, 1fr, 1.2fr, 1fr, 1fr), ..part.saves.map(each => stat(each.name, each.number))),
  )
  v(gap + 1mm)
  stats(
    (2.6fr, 1.2fr, 0.7fr, 1.2fr, 0.7fr, 2.6fr),
    tally([Hit points], part.hp, [of #part.max_hp]),
    stat([AC], part.ac, size: 15pt, under: if "shield" in part.traits [with shield]),
    stat([AR], part.ar, size: 15pt),
    stat([Attack], part.attack, size: 15pt, under: if part.thac0 != "" [THAC0 #part.thac0]),
    stat([HD], part.hit_dice, size: 15pt),
    tally([Experience], part.xp, if part.next_level != "" [next level at #part.next_level]),
  )
}

#let combat(part) = {
  let small(body) = text(8pt, fill: muted, body)
  let line(each) = {
    let fill = if each.rank == 0 { muted } else { ink }
    let weight = if each.rank == 0 { "regular" } else { "bold" }
    let by-hit-dice = if each.faces == () {
      (grid.cell(colspan: part.heads.len(), small(emph(each.instead))),)
    } else { each.faces.map(needed => text(if "–" in needed { 8pt } else { 9.5pt }, needed)) }
    (
      icon(each.icon, 4.4mm, fill: if each.rank == 0 { muted } else { oxblood }),
      text(10.5pt, fill: fill, weight: weight, wrapped(each.name)),
      text(fill: fill, pips(each.rank, fill: fill, size: 2.5mm) + h(0.5em) + each.label),
      text(9pt, fill: fill, each.ability),
      text(if each.rank == 0 { 9.5pt } else { 12pt }, fill: fill, weight: weight, each.number),
      ..by-hit-dice,
    )
  }
  section([Combat maneuvers], aside: [The face needed on a d20, by the target’s HD])
  grid(
    columns: (6.5mm, 33mm, 28mm, 14mm, 17mm, ..part.heads.map(_ => 1fr)),
    align: (x, _) => horizon + if x < 4 { left } else { center },
    inset: (y: 0.85mm),
    stroke: (bottom: hairline),
    fill: (x, _) => if x == 4 { cream },
    [], [], small[Rank], small[Ability], small[Before HD], ..part.heads.map(small),
    ..part.combat.map(line).flatten(),
  )
  if part.awaited != "" { block(above: 2mm, text(8.5pt, emph(wrapped(part.awaited)))) }
}

// Entries on ruled lines, with some to spare. A long list is run together to stay on the page.
#let list-lines = 5
#let listed(entries, run-together) = if entries.len() > list-lines + 1 {
  text(8.5pt, wrapped(run-together.join("; ")))
} else {
  let spare = calc.max(list-lines - entries.len(), 1)
  grid(
    columns: (0mm, 1fr),
    align: horizon,
    stroke: (bottom: hairline),
    ..(entries + ([],) * spare).map(entry => (block(height: 6.3mm), pad(y: 1mm, entry))).flatten(),
  )
}

#let lists(part) = grid(
  columns: (1fr, 1fr, 1fr),
  column-gutter: 5mm,
  section[Weapons]
    + listed(
      part.weapons.map(each => grid(
        columns: (1fr, if each.damage.len() > 14 { 1fr } else { auto }),
        column-gutter: 2mm,
        wrapped(each.name),
        strong(if each.damage.len() > 14 { wrapped(each.damage) } else { each.damage }),
      )),
      part.weapons.map(each => each.name + " " + each.damage),
    ),
  section[Martial maneuvers]
    + listed(
      part.martial.map(each => grid(
        columns: (6mm, 1fr),
        icon(each.icon, 4mm, fill: oxblood), wrapped(each.name),
      )),
      part.martial.map(each => each.name),
    ),
  section[Other skills] + listed(part.skills.map(wrapped), part.skills),
)

#let character(part) = sheet(note: [#part.credits.join(" ") #icon-credit], small: true, context {
  let about = dotted(part.class_and_level, ..part.traits.filter(each => each != "shield"), part.player)
  let above = {
    masthead(part.name, part.occasion, under: about)
    for each in (numbers(part), combat(part), lists(part)) {
      block(above: 4.5mm, width: 100%, each)
    }
    v(4.5mm)
    section[Notes and gear]
  }
  let notes = block(width: 100%, inset: (y: 1mm), prose(part.notes, full-width))
  let spare = (
    page.height - page.margin.top - page.margin.bottom - measure(above, width: full-width).height
  )
  // Notes that would take the pencil's room go on pages of their own.
  let overleaf = part.notes != () and measure(notes, width: full-width).height > spare - 16mm
  above
  if overleaf { text(8.5pt, fill: muted, emph[The notes are on the next page.]) } else { notes }
  block(width: 100%, height: 1fr, layout(room => ruled(room.height)))
  if overleaf {
    pagebreak()
    masthead(part.name, "Notes")
    v(3mm)
    prose(part.notes, full-width)
  }
})
