#   setter handout .                 writes the booklet and the samples for contestants
#   setter pack . --judge domjudge   packs the whole contest
#   setter rank . SUBMISSIONS        scores a folder or a zip of contestants
title: Practice Contest
problems: [%s]
# date: 2027-03-14 09:00
duration: 5h
language: en

# The languages that contestants may use, each with its compiler's options.
flags:
  cpp: -O2 -std=gnu++17
  python:

# These go on the cover.
notes:
  - Name each source file after its problem, in lower case.
  - A program must end with exit code 0.
  - The stack may be as large as the memory limit.
