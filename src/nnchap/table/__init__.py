"""From a reader's table to X and y. It goes one way, through these modules:

read      a file becomes named columns of cells (with workbook, rows, layout, header, totals)
numbers   cells become numbers, dates or labels, by one rule (with cells, marks and dates)
table     a Table, from those or from a data frame (with containers)
clean     what a statistician would leave out, with a note for each step (and rare, for `compare`)
design    X and y, and the same X for new rows

`prepare` takes a table through the last three.
"""
