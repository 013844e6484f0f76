// The job, and the colours and small marks that every kind of page shares.

#let job = json(bytes(sys.inputs.job))
#let thrifty = job.setup.save_ink

#let ink = if thrifty { black } else { rgb("#201c18") }
#let oxblood = if thrifty { black } else { rgb("#8a2019") }
#let muted = if thrifty { luma(70) } else { rgb("#5a5046") }
#let faint = if thrifty { luma(150) } else { rgb("#bdb09a") }
#let cream = if thrifty { none } else { rgb("#f5eedd") }
#let hairline = 0.4pt + faint

#let icon-credit = "Icons: Delapouite, Lorc, Sbed and Skoll, game-icons.net (creativecommons.org/licenses/by/3.0)."

#let icon(name, size, fill: ink) = image(
  bytes(job.icons.at(name).replace("currentColor", rgb(fill).to-hex())),
  format: "svg",
  width: size,
  height: size,
)

// A rank as three dots, so that it reads without colour.
#let pips(rank, fill: ink, size: 0.62em) = box(stack(
  dir: ltr,
  spacing: size / 4,
  ..range(3).map(step => circle(
    radius: size / 2,
    stroke: 0.5pt + fill,
    fill: if step < rank { fill },
  )),
))

#let label-text(body, fill: muted, size: 7pt) = text(
  size,
  fill: fill,
  tracking: 0.04em,
  upper(body),
)

// Ruled lines for a pencil, as many as fit.
#let ruled(height, pitch: 6.5mm) = stack(
  ..range(calc.max(int(height / pitch), 0)).map(_ => block(
    width: 100%,
    height: pitch,
    stroke: (bottom: hairline),
  )),
)

#let tick-box(size) = box(width: size, height: size, stroke: 0.5pt + muted, radius: 0.3mm)

// Knock-out needs a range of faces, which a narrow column takes on two lines.
#let face(needed) = if "–" in needed {
  let (low, high) = needed.split("–")
  text(7pt, stack(spacing: 0.6mm, low + text(weight: "regular", fill: muted, "–"), high))
} else { needed }
