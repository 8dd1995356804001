// Sets the outline of outline.rs. Its text arrives as strings, which typst never reads as markup.

#let report = json(bytes(sys.inputs.outline))
#let look = json(bytes(sys.inputs.look))
#let logo = sys.inputs.at("logo", default: none)

#let accent = rgb("#0f5c63")
#let tint = rgb("#eef5f5")
#let muted = rgb("#566366")
#let hairline = 0.5pt + rgb("#c9d4d5")

// Quotation marks and dashes are full-width in Chinese and Japanese, so there Inter yields them to the system's font.
#let inter = if report.language in ("zh", "ja") { (name: "Inter", covers: "latin-in-cjk") } else { "Inter" }
#let sans-fonts = (inter, ..look.system_fonts, "Libertinus Serif")
#let body-fonts = if look.serif { ("Libertinus Serif", ..sans-fonts) } else { sans-fonts }
#let leading = if look.serif { 0.68em } else { 0.95em }
#let sans = text.with(font: sans-fonts)
#let quiet = sans.with(size: 8pt, fill: muted)
#let strong-sans = sans.with(weight: "semibold")
#let leading-edge = if report.right_to_left { "right" } else { "left" }

// Words

#let right-to-left-letter = regex("[\p{Arabic}\p{Hebrew}\p{Thaana}]")
#let left-to-right-letter = regex("[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}]")
#let letter-or-digit = regex("[\p{L}0-9]")
#let endless-word = regex("[A-Za-z0-9_]{32,}")

// A leading space stays outside, or it would move to the far end.
#let isolated(words, opener: "\u{2066}") = if words.starts-with(" ") { " " } + opener + words.trim(" ", at: start) + "\u{2069}"

// Text that runs against the page's direction is isolated, so that it takes no neighbouring number or comma with it.
#let say(words) = {
  let words = words.replace(endless-word, word => word.text.clusters().join("\u{200b}"))
  if report.right_to_left {
    if words.contains(letter-or-digit) and not words.contains(right-to-left-letter) { return isolated(words) }
  } else if words.contains(right-to-left-letter) and not words.contains(left-to-right-letter) {
    return isolated(words, opener: "\u{2067}")
  }
  words
}

#let source-label(number) = label("source-" + str(number))

#let span(it) = if it.kind == "words" {
  let words = say(it.text)
  if it.style == "plain" { words }
  else if it.style == "strong" { text(weight: "semibold", words) }
  else if it.style == "analysis" { text(style: if look.serif { "italic" } else { "normal" }, words) }
  else { quiet(words) }
} else if it.kind == "cite" {
  let cited(to) = link(source-label(to.number), "[" + to.text.replace(" ", "\u{a0}") + "]")
  sans(size: 7.5pt, fill: accent, "\u{a0}" + it.references.map(cited).join())
} else if it.kind == "link" {
  link(it.url, sans(size: 8pt, fill: accent, hyphenate: false, say(it.text)))
} else { linebreak() }

#let spans(all) = all.map(span).join()

// Tables and charts

#let ruled-table(it) = {
  set text(font: sans-fonts, size: if it.columns.len() > 6 { 7.5pt } else { 8.5pt }, hyphenate: true)
  set par(leading: leading * 0.85)
  set table.cell(breakable: false)
  block(above: 1.3em, below: 1.8em, table(
    columns: it.columns.map(column => column.weight * 1fr),
    align: it.columns.map(column => if column.numeric { right } else { start }),
    inset: it.columns.map(column => (left: 5pt, right: if column.numeric { 9pt } else { 5pt }, y: 6pt)),
    fill: (_, row) => if row == 0 { tint },
    stroke: (_, row) => (bottom: hairline) + if row == 0 { (top: 0.8pt + accent) } else { (:) },
    table.header(..it.columns.map(column => text(weight: "semibold", fill: accent, say(column.name)))),
    ..it.rows.map(row => row.map(spans)).flatten(),
  ))
}

#let bars(points) = {
  let below = -calc.min(0, ..points.map(point => point.height))
  let above = calc.max(0, ..points.map(point => point.height))
  let bar(length, whole, fill) = if length > 0 { rect(width: length / whole * 100%, height: 10pt, fill: fill) }
  grid(
    columns: (28%, below * 1fr, calc.max(above, 0.001) * 1fr, auto),
    align: (end + horizon, end + horizon, start + horizon, end + horizon),
    inset: (column, _) => (y: 3.5pt, x: if column in (0, 3) { 7pt } else { 0pt }),
    grid.vline(x: 2, stroke: 0.6pt + muted),
    ..points.map(point => (
      say(point.label),
      bar(-point.height, below, accent.lighten(45%)),
      bar(point.height, above, accent),
      text(weight: "semibold", say(point.shown)),
    )).flatten(),
  )
}

#let trend(points) = layout(size => {
  let (plot, slot) = (105pt, 50pt)
  let heights = points.map(point => point.height)
  let (low, high) = (calc.min(0, ..heights), calc.max(0, ..heights))
  let x(point) = slot / 2 + point.along * (size.width - slot)
  let y(height) = 20pt + plot * (high - height) / calc.max(high - low, 0.001)
  let floor = y(low) + if low < 0 { 20pt } else { 0pt }
  let at(dx, dy, body) = place(top + left, dx: dx, dy: dy, body)
  let caption(point, dy, side, body) = at(x(point) - slot / 2, dy, box(width: slot, height: 20pt, align(center + side, body)))
  // The last point is always named. Others are where there is room.
  let named = (points.last(),)
  for point in points.rev() { if x(named.last()) - x(point) >= slot * 0.8 { named.push(point) } }
  set text(size: 7.5pt, hyphenate: true)
  set par(leading: 0.4em)
  block(width: 100%, height: floor + 26pt, {
    at(0pt, y(0), line(length: 100%, stroke: 0.6pt + muted))
    for point in named { at(x(point), y(point.height), line(angle: 90deg, length: floor - y(point.height), stroke: hairline)) }
    let path = points.map(point => (x(point), y(point.height)))
    at(0pt, 0pt, curve(stroke: 1.5pt + accent, curve.move(path.first()), ..path.slice(1).map(to => curve.line(to))))
    for (dx, dy) in path { at(dx - 2.4pt, dy - 2.4pt, circle(radius: 2.4pt, fill: accent)) }
    for point in named.rev() {
      let (dy, side) = if point.height < 0 { (7pt, top) } else { (-27pt, bottom) }
      let shown = highlight(fill: white, extent: 1pt, text(weight: "semibold", say(point.shown)))
      caption(point, y(point.height) + dy, side, shown)
      caption(point, floor + 6pt, top, text(fill: muted, say(point.label)))
    }
  })
})

#let chart(it) = block(breakable: it.points.len() > 25 and not it.line, above: 1.4em, below: 1.8em, {
  set text(font: sans-fonts, size: 8.5pt)
  show figure: set block(breakable: true)
  block(sticky: true, text(weight: "semibold", say(it.title)))
  figure(alt: it.alt, kind: image, numbering: none, outlined: false, if it.line { trend(it.points) } else { bars(it.points) })
  block(above: 0.9em, spans(it.sources))
})

// Parts

#let part(it) = if it.kind == "heading" {
  heading(level: it.level, outlined: it.level < 3, bookmarked: true, say(it.text))
} else if it.kind == "lead" {
  let body = par(text(size: 1.1em, spans(it.spans)))
  block(width: 100%, fill: tint, stroke: ((leading-edge): 2.5pt + accent), inset: (x: 13pt, y: 12pt), body)
} else if it.kind == "paragraph" {
  par(spans(it.spans))
} else if it.kind == "quotation" {
  block(stroke: ((leading-edge): 1.5pt + accent.lighten(60%)), inset: ((leading-edge): 11pt, y: 2pt), par(spans(it.spans)))
} else if it.kind == "note" {
  block(sticky: it.introduces, par(quiet(size: 8.5pt, say(it.text))))
} else if it.kind == "list" {
  (if it.numbered { enum } else { list })(..it.items.map(spans))
} else if it.kind == "facts" {
  set text(font: sans-fonts, size: 8.5pt)
  let row(fact) = (text(fill: muted, say(fact.name)), say(fact.value))
  grid(columns: (auto, 1fr), column-gutter: 14pt, row-gutter: leading * 1.2, ..it.facts.map(row).flatten())
} else if it.kind == "table" {
  ruled-table(it)
} else if it.kind == "chart" {
  chart(it)
} else if it.kind == "sources" {
  set par(leading: leading * 0.75)
  let entry(source) = block(breakable: false, [#metadata(none)#source-label(source.number)#spans(source.spans)])
  enum(numbering: number => sans(size: 8.5pt, fill: accent, "[" + str(number) + "]"), spacing: 1.25em, ..it.entries.map(entry))
} else if it.kind == "contents" {
  block(breakable: false, above: 2em, {
    heading(outlined: false, say(it.title))
    sans(size: 9pt, outline(title: none, depth: 2, indent: 1.2em))
  })
}

// The page

#set document(title: report.title, author: if report.organisation == none { () } else { report.organisation }, date: datetime(..look.date))
#set text(font: body-fonts, size: if look.serif { 11pt } else { 9.5pt }, fill: rgb("#1b2426"), lang: report.language)
#set text(dir: if report.right_to_left { rtl } else { ltr })
// Inter would draw "->" as an arrow and the x of "3x4" as a times sign. Joined scripts need the feature.
#set text(features: if look.serif { (calt: 0) } else { (:) })
#set par(leading: leading, spacing: leading + 0.6em)
#set list(marker: text(fill: accent, "•"), body-indent: 0.7em, spacing: leading + 0.35em)
#set enum(numbering: number => strong-sans(size: 9.5pt, fill: accent, str(number)), body-indent: 0.9em, spacing: leading + 0.45em)
#set outline.entry(fill: text(fill: muted, repeat(gap: 0.35em, ".")))
#show outline.entry.where(level: 1): set text(weight: "semibold")
#show outline.entry: set block(above: leading * 1.3)
#show title: set text(font: sans-fonts, size: if report.title.clusters().len() > 90 { 16pt } else { 21pt }, weight: "semibold")
#show title: set par(leading: leading * 0.8)
#show title: set block(above: 16pt, below: 16pt)
#show heading: set text(font: sans-fonts, weight: "semibold")
#show heading: set block(above: 19pt, below: 10pt)
#show heading.where(level: 1): set text(size: 13pt, fill: accent)
#show heading.where(level: 1): set block(above: 24pt, below: 12pt)
#show heading.where(level: 2): set text(size: 10.5pt)
#show heading.where(level: 3): set text(size: 9pt, fill: muted)

#set page(paper: look.paper, margin: (x: 25mm, top: 22mm, bottom: 25mm), footer: {
  set text(font: sans-fonts, size: 7.5pt, fill: muted)
  let folio = context isolated(str(here().page()) + " / " + str(counter(page).final().first()))
  grid(columns: (1fr, auto), column-gutter: 2em, inset: (top: 7pt), grid.hline(stroke: hairline), say(report.running_title), folio)
})

#if logo != none or report.organisation != none {
  let name = if report.organisation != none { strong-sans(size: 11pt, say(report.organisation)) }
  let mark = if logo != none {
    context {
      let natural = measure(image(logo))
      let fit = if natural.width > natural.height * 5 { (width: 55mm) } else { (height: 11mm) }
      image(logo, alt: if name == none { "Logo" } else { report.organisation }, ..fit)
    }
  }
  block(below: 10pt, grid(columns: (1fr, auto), align: horizon, name, mark))
}
#block(width: 100%, stroke: (top: 2.5pt + accent), inset: (top: 10pt), grid(
  columns: (1fr, auto),
  strong-sans(size: 9pt, fill: accent, say(report.genre)),
  quiet(size: 9pt, say(report.date)),
))
#title(say(report.title))
#if report.facts.len() > 0 { part((kind: "facts", facts: report.facts)) }
#block(width: 100%, above: 13pt, stroke: (y: hairline), inset: (y: 8pt), {
  set par(spacing: leading)
  for line in report.summary { par(sans(size: 8.5pt, say(line))) }
})
#for it in report.parts { part(it) }
