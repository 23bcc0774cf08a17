format: jb-book
root: book/index
parts:
  - caption: The core
    numbered: 1
    chapters:
      - file: book/01-one-vs-rest
      - file: book/02-confusion-matrix
      - file: book/03-metrics
      - file: book/04-imbalance
      - file: book/05-strategies
      - file: book/06-exercises
      - file: book/07-misconceptions
  - caption: In practice
    numbered: 1
    chapters:
      - file: book/08-uncertainty
      - file: book/09-decisions
      - file: book/10-case-study
      - file: book/11-your-data
  - caption: Homework
    chapters:
      - file: book/homework
      - file: book/teaching
  - caption: Reference
    chapters:
      - file: book/setup
      - file: book/cheat-sheet
      - file: book/glossary
      - file: book/report
      - file: book/intervals
      - file: book/helpers
      - file: book/bibliography
