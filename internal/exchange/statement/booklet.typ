// The layout of a booklet. What comes before it defines language, title and has-cover.
#let chinese = language == "zh"
#let say(english, han) = if chinese { han } else { english }

// Typst has the Latin fonts in itself. The Chinese ones are those of Linux, Windows and macOS, and any other will do.
#let latin(name) = if chinese { (name: name, covers: "latin-in-cjk") } else { name }
#let song = ("Noto Serif CJK SC", "Source Han Serif SC", "SimSun", "Songti SC")
#let hei = ("Noto Sans CJK SC", "Source Han Sans SC", "SimHei", "Microsoft YaHei", "PingFang SC", "Heiti SC")
#let serif = (latin("New Computer Modern"), ..song, ..hei)
#let bold = (latin("New Computer Modern"), ..hei, ..song)
#let rule = 0.5pt

#let booklet(body) = {
  // The archival standard demands a date, and a fixed one keeps the bytes the same.
  set document(title: title, date: datetime(year: 2000, month: 1, day: 1))
  set text(lang: language, font: serif, size: 11.5pt, hyphenate: false, ligatures: false)
  set par(justify: true, leading: say(0.65em, 0.85em), spacing: say(1.1em, 0.95em), first-line-indent: (amount: say(0em, 2em), all: true))
  set list(indent: say(0.5em, 2em))
  set enum(indent: say(0.5em, 1em))
  set table(stroke: rule, inset: (x: 0.6em, y: 0.5em))
  show selector.or(list, enum, table): set par(first-line-indent: 0em)
  show table: set par(justify: false)
  show strong: set text(font: bold)
  show raw: set text(font: (latin("DejaVu Sans Mono"), ..hei, ..song), size: 1.1em)
  show math.equation: set text(font: ("New Computer Modern Math", ..song, ..hei))
  show heading: set text(font: bold)
  show heading.where(level: 1): set text(size: 1.15em)
  show heading.where(level: 2): it => block(above: 1.5em, below: 1em, sticky: true, text(size: 12.5pt, say(it.body, [#h(1.4em)【#it.body】])))
  set page(
    paper: "a4",
    margin: (x: 25mm, top: 28mm, bottom: 25mm),
    header: context if has-cover and here().page() > 1 {
      set text(size: 9.5pt)
      set par(first-line-indent: 0em)
      let begun = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
      block(width: 100%, stroke: (bottom: rule), inset: (bottom: 0.5em), [#title #h(1fr) #if begun != () { begun.last().body }])
    },
    footer: context if not has-cover or here().page() > 1 {
      let (page, pages) = (here().page(), counter(page).final().first())
      align(center, text(size: 9.5pt, say[Page #page of #pages][第 #page 页#h(2em)共 #pages 页]))
    },
  )
  body
}

// Shrinks what cannot be broken into lines, so that nothing runs off the page.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { scale(room.width / width * 100%, reflow: true, box(width: width, body)) }
})
#show math.equation.where(block: true): it => align(center, fitted(it))

#let picture(path) = box(fitted(context {
  let natural = measure(image(path))
  image(path, width: natural.width * calc.min(1, 120mm / natural.width, 100mm / natural.height))
}))

#let ruled(aligns, heading, ..rows) = align(center, table(
  columns: aligns.len(),
  align: (x, _) => aligns.at(x) + horizon,
  table.header(..heading),
  table.hline(stroke: 2 * rule),
  ..rows.pos().flatten(),
))

#let quotation(body) = block(width: 100%, inset: (left: say(1.5em, 2em) + 0.8em, y: 0.2em), {
  set par(first-line-indent: 0em, justify: false)
  body
})

// Gives each line of a text as pieces of at most so many columns, cut after a space if there is one.
#let folded(source, columns) = source.split("\n").map(line => {
  let (pieces, rest) = ((), line.clusters())
  while rest.len() > columns {
    let space = rest.slice(0, columns).rev().position(c => c == " ")
    let end = columns - if space == none { 0 } else { space }
    pieces.push(rest.slice(0, end).join())
    rest = rest.slice(end)
  }
  (..pieces, rest.sum(default: ""))
})

#let lines(source, numbered: false) = layout(room => {
  set par(first-line-indent: 0em, justify: false)
  let columns = calc.max(8, int(room.width / measure(raw("0")).width) - 2)
  for (k, pieces) in folded(source, columns).enumerate() {
    for (i, piece) in pieces.enumerate() {
      block(spacing: 0.6em, {
        if numbered and i == 0 { place(dx: -3.9em, dy: 0.1em, box(width: 3em, align(right, text(size: 0.75em, fill: luma(110), str(k + 1))))) }
        if i > 0 { text(fill: luma(110), raw("↪")) }
        raw(if piece == "" { " " } else { piece })
      })
    }
  }
})

// A short block stays on one page.
#let is-long(source) = source.split("\n").len() > 12 or source.len() > 600
#let listing(source, numbered: false) = block(width: 100%, stroke: rule, inset: 0.6em, breakable: is-long(source), lines(source, numbered: numbered))

#let sample(number, input, output) = if chinese {
  for (side, source) in (("输入", input), ("输出", output)) {
    heading(level: 2, "样例 " + number + " " + side)
    listing(source, numbered: true)
  }
} else {
  let sides = (("Sample input " + number, input), ("Sample output " + number, output))
  let is-wide = (input + "\n" + output).split("\n").any(line => line.len() > 32)
  for row in sides.chunks(if is-wide { 1 } else { 2 }) {
    block(above: 1.5em, breakable: row.any(side => is-long(side.last())), table(
      columns: (1fr,) * row.len(),
      table.header(repeat: false, ..row.map(side => table.cell(stroke: none, inset: (left: 0em), strong(side.first())))),
      ..row.map(side => lines(side.last())),
    ))
  }
}

#let cover(schedule, facts, options, notes) = {
  set par(first-line-indent: 0em)
  v(1.5em)
  align(center, {
    set par(justify: false)
    text(size: 22pt, strong(title))
    if schedule != "" { block(above: 1.6em, text(size: 14pt, schedule)) }
  })
  v(1em)
  // Up to five problems each have a column, and more each have a row.
  let count = facts.first().len() - 1
  if count <= 5 {
    let cells(widths) = table(columns: (auto,) + (widths,) * count, align: horizon, ..facts.flatten())
    layout(room => {
      let widest = calc.max(..facts.slice(1).map(row => row.slice(1)).flatten().map(cell => measure(table(cell)).width))
      if widest * count + 30mm <= room.width { cells(1fr) } else { fitted(cells(auto)) }
    })
  } else {
    align(center, fitted(ruled((left,) * facts.len(), ..range(count + 1).map(k => facts.map(row => row.at(k))))))
  }
  if options != () {
    block(above: 1.4em, sticky: true, strong(say("Compiler options", "编译选项")))
    table(columns: (auto, 1fr), ..options.flatten())
  }
  if notes != none {
    block(above: 1.4em, sticky: true, strong(say("Notes", "注意事项（请仔细阅读）")))
    notes
  }
}

#let problem(name, limits, body) = {
  pagebreak(weak: true)
  align(center, {
    set par(justify: false, first-line-indent: 0em)
    heading(level: 1, name)
    block(above: 1.1em, below: 1.6em, text(size: 10.5pt, limits))
  })
  body
}
