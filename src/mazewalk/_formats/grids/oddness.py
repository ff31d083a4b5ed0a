"""The one measure by which readings are ranked: how odd a file would be, if a reading of it were right.

Each choice adds its points. A file with a slip in it is a reading too, so a choice that is odder than a slip never
wins, and the user hears of the slip.
"""

SLIP = 10  # a short row, a stray symbol, or a size that does not fit
NO_MAZE = 25  # a text whose best reading is odder holds something else
CLEAR_LEAD = 2  # between closer readings, the user must choose

# How lines split into cells.
WRONG_SPLIT = 20  # if every line looks as if it were split in the other way
SECOND_SPLIT = 3  # a way that is right only if the simpler one fails
BLANK_BETWEEN = 0.25  # for each cell, if every other column is blank and yet is floor

# Which lines are rows.
SIZE_FITS = -5
ONE_SIDE_FITS = 2
ENDS_WITHOUT_SIZE = 5
DECORATION = -3  # a line that could be a row, but plainly frames a title
ROW_AS_REMARK = 7  # any other; it loses to a guessed legend, but not to a slip
LONG_LABELS, SHORT_LABELS = -3, 3  # in a row or column that counts up

# What the symbols mean. A guess about the wall also pays for the evidence against it.
GUESS = 4
FRAME = 6  # all round the grid, if that is large enough
OPEN_CORNERS = 2  # where there are no marks
