"""Reading and writing files of scores.

Reading needs no database. `source.open_source` boils a file down to its scores, and
`source.read_source` makes sense of them, as often as the user changes a guess.
"""
