// SPDX-License-Identifier: GPL-2.0
/* The ways in which people and programs write a puzzle. */

#include "layout.h"

#define LINE	SUDOKU_LAYOUT_LINE
#define ROWS	SUDOKU_LAYOUT_ROWS
#define SPACED	SUDOKU_LAYOUT_SPACED

#define ANY	"0/./_/*/x/X/-"
#define PACKED	"$$$$$$$$$"
#define SPACES	"$ $ $ $ $ $ $ $ $"
#define COMMAS	"$,$,$,$,$,$,$,$,$"
#define LISTED	"$, $, $, $, $, $, $, $, $"
#define QUOTED	"\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\",\"$\""
#define BOXES	"| $ $ $ | $ $ $ | $ $ $ |"
#define TABLE	"| $ | $ | $ | $ | $ | $ | $ | $ | $ |"
#define BORDER	"+-------+-------+-------+"
#define UNDER	"\n|---|:-:|:---:|---|---|---|---|---|---|\n"

const struct layout layouts[NR_LAYOUTS] = {
	{ "a line", LINE, ANY, "", PACKED, "", NULL, "" },
	{ "a line with columns", LINE, ANY, "3fa2c1\t", PACKED, "", NULL, " hard # 9.1" },
	{ "a line of spaces", LINE, ANY, "", SPACES, " ", NULL, "" },
	{ "a line of commas", LINE, ANY "/", "", COMMAS, ",", NULL, "" },
	{ "a line of rows", LINE, ANY, "", PACKED, "/", NULL, "" },
	{ "a line of lists", LINE, "0", "[[", LISTED, "], [", NULL, "]]" },
	{ "LeetCode", LINE, ".", "board = [[", QUOTED, "],[", NULL, "]]" },
	{ "OpenSudoku", LINE, "0", "<game data=\"", PACKED, "", NULL, "\" />" },
	{ "JSON Lines", LINE, "0/.", "{\"name\": \"#1, 50% done\", \"grid\": \"", PACKED, "",
	  NULL, "\", \"url\": \"https://example.org/#a\"}" },

	{ "packed rows", ROWS, ANY, "", PACKED, "\n", NULL, "" },
	{ "packed bands", ROWS, ANY, "", PACKED, "\n", "\n\n", "" },
	{ "double-spaced rows", ROWS, ANY, "", PACKED, "\n\n", NULL, "" },
	{ "rows as strings", ROWS, "0/.", "rows = [\n  \"", PACKED, "\",\n  \"", NULL, "\"\n]" },
	{ "rows in markup", ROWS, "0/.", "<grid>\n <r>", PACKED, "</r>\n <r>", NULL,
	  "</r>\n</grid>" },
	{ "under a sentence", ROWS, "0/.", "Fill each row with 1, 2, 3, 4, 5, 6, 7, 8, 9.\n",
	  PACKED, "\n", NULL, "" },
	{ "spaced rows", SPACED, ANY, "", SPACES, "\n", NULL, "" },
	{ "threes", SPACED, ANY, "", "$$$ $$$ $$$", "\n", "\n\n", "" },
	{ "Simple Sudoku", SPACED, "./X", "", "$$$|$$$|$$$", "\n", "\n-----------\n", "" },
	{ "Simple Sudoku, framed", SPACED, ".", "*-----------*\n", "|$$$|$$$|$$$|", "\n",
	  "\n|---+---+---|\n", "\n*-----------*" },
	{ "Simple Sudoku, old", SPACED, ".", "", "$$$!$$$!$$$", "\n", "\n---!---!---\n", "" },
	{ "qqwing", SPACED, ".", "", " $ $ $ | $ $ $ | $ $ $", "\n",
	  "\n-------|-------|-------\n", "" },
	{ "boxed", SPACED, ANY, BORDER "\n", BOXES, "\n", "\n" BORDER "\n", "\n" BORDER },
	{ "HoDoKu", SPACED, ".", ".-------.-------.-------.\n", BOXES, "\n",
	  "\n:-------+-------+-------:\n", "\n'-------'-------'-------'" },
	{ "box drawing", SPACED, "0/.", "┏━┯━┓\n",
	  "┃$│$│$┃$│$│$┃$│$│$┃", "\n┠─┼─┨\n",
	  "\n┣━┿━┫\n", "\n┗━┷━┛" },
	{ "Norvig", SPACED, "./0", "", "$ $ $ |$ $ $ |$ $ $ ", "\n", "\n------+------\n", "" },
	{ "Markdown", SPACED, "/ /./0", "|A|B|C|D|E|F|G|H|I|" UNDER, TABLE, "\n", NULL, "" },
	{ "CSV", SPACED, ANY "/", "", COMMAS, "\n", NULL, "" },
	{ "CSV, quoted", SPACED, "/ /0", "", QUOTED, "\n", NULL, "" },
	{ "CSV, semicolons", SPACED, "/0", "", "$;$;$;$;$;$;$;$;$", "\n", NULL, "" },
	{ "tabs", SPACED, "/0", "", "$\t$\t$\t$\t$\t$\t$\t$\t$", "\n", NULL, "" },
	{ "Python", SPACED, "0", "grid = [\n    [", LISTED, "],\n    [", NULL, "],\n]" },
	{ "C", SPACED, "0", "int grid[9][9] = {\n\t{ ", LISTED, " },\n\t{ ", NULL, " },\n};" },

	/* From NR_READABLE on, they are for sudokuctl. */
	{ "question marks", ROWS, "?", "", PACKED, "\n", NULL, "" },
	{ "a line with id and rating", LINE, ANY, "7\t", SPACES, " ", NULL, "\t3" },
	{ "a line with \\n", LINE, ANY, "grid = \"", PACKED, "\\n", NULL, "\"" },
	{ "a line of nulls", LINE, "null/None/-1", "[[", LISTED, "], [", NULL, "]]" },
	{ "rows of nulls", SPACED, "null/None/-1", "[\n[", LISTED, "],\n[", NULL, "]\n]" },
	{ "boxed spaces", SPACED, " ", BORDER "\n", BOXES, "\n", "\n" BORDER "\n", "\n" BORDER },
	{ "boxed and numbered", SPACED, "./0", "    1 2 3   4 5 6   7 8 9\n  " BORDER "\n",
	  "@ " BOXES, "\n", "\n  " BORDER "\n", "\n  " BORDER },
	{ "spaces between bars", SPACED, " ", "", "$$$|$$$|$$$", "\n", "\n---+---+---\n", "" },
	{ "Markdown, no header", SPACED, " /.", "| | | | | | | | | |" UNDER, TABLE, "\n",
	  NULL, "" },
	{ "CSV, numbered", SPACED, "0/.", ",1,2,3,4,5,6,7,8,9\n", "@," COMMAS, "\n", NULL, "" },
	{ "NumPy", SPACED, "0", "[[", "$. $. $. $. $. $. $. $. $.", "]\n [", NULL, "]]" },
	{ "a cell a line", SPACED, ANY, "", "$\n$\n$\n$\n$\n$\n$\n$\n$", "\n", NULL, "" },
	{ "a wrapped list", SPACED, "0", "cells = [", LISTED, ", ", ",\n  ", "]" },
	{ "Prolog", SPACED, "_", "problem(1, [[", COMMAS, "],\n            [", NULL, "]])." },
	{ "labelled rows", ROWS, "0/.", "", "Row @: " PACKED, "\n", NULL, "" },
	{ "bold cells", SPACED, "0", "", "|**$**|**$**|**$**|**$**|**$**|**$**|**$**|**$**|**$**|",
	  "\n", NULL, "" },
};
