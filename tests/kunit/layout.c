// SPDX-License-Identifier: GPL-2.0
/* Writing puzzles in the ways that people and programs do. It also builds in user space. */

#include <linux/kernel.h>
#include <linux/string.h>

#include "layout.h"
#include "reference.h"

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
	{ "a line with columns", LINE, ANY, "3fa2c1\t", PACKED, "", NULL, " ED=9.1/1.2 # hard" },
	{ "a line of spaces", LINE, ANY, "", SPACES, " ", NULL, "" },
	{ "a line of commas", LINE, ANY "/", "", COMMAS, ",", NULL, "" },
	{ "a line with id and rating", LINE, ANY, "7\t", SPACES, " ", NULL, "\t3" },
	{ "a line of rows", LINE, ANY, "", PACKED, "/", NULL, "" },
	{ "a line with \\n", LINE, ANY, "grid = \"", PACKED, "\\n", NULL, "\"" },
	{ "a line of lists", LINE, "0/null/None", "[[", LISTED, "], [", NULL, "]]" },
	{ "LeetCode", LINE, "./", "board = [[", QUOTED, "],[", NULL, "]]" },
	{ "OpenSudoku", LINE, "0", "<game data=\"", PACKED, "", NULL, "\" />" },

	{ "packed rows", ROWS, ANY, "", PACKED, "\n", NULL, "" },
	{ "packed bands", ROWS, ANY, "", PACKED, "\n", "\n\n", "" },
	{ "double-spaced rows", ROWS, ANY, "", PACKED, "\n\n", NULL, "" },
	{ "rows as strings", ROWS, "0/.", "rows = [\n  \"", PACKED, "\",\n  \"", NULL, "\"\n]" },
	{ "spaced rows", SPACED, ANY, "", SPACES, "\n", NULL, "" },
	{ "threes", SPACED, ANY, "", "$$$ $$$ $$$", "\n", "\n\n", "" },
	{ "Simple Sudoku", SPACED, "./X", "", "$$$|$$$|$$$", "\n", "\n-----------\n", "" },
	{ "Simple Sudoku, framed", SPACED, ".", "*-----------*\n", "|$$$|$$$|$$$|", "\n",
	  "\n|---+---+---|\n", "\n*-----------*" },
	{ "Simple Sudoku, old", SPACED, ".", "", "$$$!$$$!$$$", "\n", "\n---!---!---\n", "" },
	{ "qqwing", SPACED, ".", "", " $ $ $ | $ $ $ | $ $ $", "\n",
	  "\n-------|-------|-------\n", "" },
	{ "boxed", SPACED, ANY "/ ", BORDER "\n", BOXES, "\n", "\n" BORDER "\n", "\n" BORDER },
	{ "boxed and numbered", SPACED, "./0", "    1 2 3   4 5 6   7 8 9\n  " BORDER "\n",
	  "@ " BOXES, "\n", "\n  " BORDER "\n", "\n  " BORDER },
	{ "HoDoKu", SPACED, ".", ".-------.-------.-------.\n", BOXES, "\n",
	  "\n:-------+-------+-------:\n", "\n'-------'-------'-------'" },
	{ "box drawing", SPACED, "0/·/ ", "┏━┯━┓\n",
	  "┃$│$│$┃$│$│$┃$│$│$┃", "\n┠─┼─┨\n",
	  "\n┣━┿━┫\n", "\n┗━┷━┛" },
	{ "spaces between bars", SPACED, " ", "", "$$$|$$$|$$$", "\n", "\n---+---+---\n", "" },
	{ "Norvig", SPACED, "./0/ ", "", "$ $ $ |$ $ $ |$ $ $ ", "\n", "\n------+------\n", "" },
	{ "thick bars", SPACED, " /.", "", "|| $ | $ | $ || $ | $ | $ || $ | $ | $ ||", "\n",
	  "\n=====\n", "" },
	{ "Markdown", SPACED, "/ /./0", "|A|B|C|D|E|F|G|H|I|" UNDER, TABLE, "\n", NULL, "" },
	{ "Markdown, no header", SPACED, " /.", "| | | | | | | | | |" UNDER, TABLE, "\n",
	  NULL, "" },
	{ "CSV", SPACED, ANY "/", "", COMMAS, "\n", NULL, "" },
	{ "CSV, quoted", SPACED, "/ /0", "", QUOTED, "\n", NULL, "" },
	{ "CSV, semicolons", SPACED, "/0", "", "$;$;$;$;$;$;$;$;$", "\n", NULL, "" },
	{ "CSV, numbered", SPACED, "0/.", ",1,2,3,4,5,6,7,8,9\n", "@," COMMAS, "\n", NULL, "" },
	{ "CSV, margins", SPACED, "0/.", "", ",," COMMAS ",", "\n", NULL, "" },
	{ "tabs", SPACED, "/0", "", "$\t$\t$\t$\t$\t$\t$\t$\t$", "\n", NULL, "" },
	{ "Python", SPACED, "0/None", "grid = [[", LISTED, "],\n        [", NULL, "]]" },
	{ "C", SPACED, "0", "int grid[9][9] = {\n\t{ ", LISTED, " },\n\t{ ", NULL, " },\n};" },
	{ "NumPy", SPACED, "0", "[[", "$. $. $. $. $. $. $. $. $.", "]\n [", NULL, "]]" },
	{ "a cell a line", SPACED, ANY, "", "$\n$\n$\n$\n$\n$\n$\n$\n$", "\n", NULL, "" },
	{ "JSON, pretty", SPACED, "0/null/\"\"", "[\n\t[\n",
	  "\t\t$,\n\t\t$,\n\t\t$,\n\t\t$,\n\t\t$,\n\t\t$,\n\t\t$,\n\t\t$,\n\t\t$",
	  "\n\t],\n\t[\n", NULL, "\n\t]\n]" },
	{ "JSON, pretty and flat", SPACED, "0", "{\n \"cells\": [\n",
	  " $,\n $,\n $,\n $,\n $,\n $,\n $,\n $,\n $", ",\n", NULL, "\n ]\n}" },
	{ "a wrapped list", SPACED, "0", "cells = [", LISTED, ", ", ",\n  ", "]" },
	{ "cells in brackets", SPACED, " /0", "", "[$][$][$] [$][$][$] [$][$][$]", "\n", NULL, "" },
};

enum damage { DAMAGE_FEWER, DAMAGE_MORE, DAMAGE_STRAY, NR_DAMAGES };
enum encoding { UTF8, UTF8_BOM, UTF16LE, UTF16BE, FULL_WIDTH, NR_ENCODINGS };

/* The choices that hold for a whole file, and what is being written. */
struct pen {
	struct sample *sample;
	const struct layout *layout;
	enum encoding encoding;
	const char *newline;
	const char *blank;
	size_t blank_len;
	enum damage damage;
	int damaged_cell;
};

static void put_byte(struct pen *pen, u8 byte)
{
	pen->sample->text[pen->sample->len++] = byte;
}

static void put_code(struct pen *pen, u16 code)
{
	if (pen->encoding == FULL_WIDTH && code >= '0' && code <= '9')
		code += 0xff10 - '0';
	else if (pen->encoding == FULL_WIDTH && code == ' ')
		code = 0xa0;

	if (pen->encoding == UTF16LE || pen->encoding == UTF16BE) {
		put_byte(pen, pen->encoding == UTF16LE ? code : code >> 8);
		put_byte(pen, pen->encoding == UTF16LE ? code >> 8 : code);
	} else if (code < 0x80) {
		put_byte(pen, code);
	} else {
		if (code >= 0x800)
			put_byte(pen, 0xe0 | code >> 12);
		put_byte(pen, (code >= 0x800 ? 0x80 : 0xc0) | (code >> 6 & 0x3f));
		put_byte(pen, 0x80 | (code & 0x3f));
	}
}

/* Writes the first character of some UTF-8, and returns the rest. */
static const char *put_char(struct pen *pen, const char *text)
{
	u16 code = (u8)*text++;

	if (code >= 0xc0)
		code &= code >= 0xe0 ? 0x0f : 0x1f;
	while ((*text & 0xc0) == 0x80)
		code = code << 6 | (*text++ & 0x3f);

	if (code != '\n')
		put_code(pen, code);
	for (const char *c = pen->newline; code == '\n' && *c; c++)
		put_code(pen, *c);
	return text;
}

static void put_text(struct pen *pen, const char *text)
{
	while (*text)
		text = put_char(pen, text);
}

static void put_cell(struct pen *pen, const struct sudoku_grid *puzzle, int cell)
{
	if (cell == pen->damaged_cell) {
		put_text(pen, pen->damage == DAMAGE_STRAY ? "?" :
			      pen->damage == DAMAGE_MORE ? "12" : "");
	} else if (puzzle->cell[cell]) {
		put_code(pen, '0' + puzzle->cell[cell]);
	} else {
		for (const char *c = pen->blank; c < pen->blank + pen->blank_len;)
			c = put_char(pen, c);
	}
}

static void put_puzzle(struct pen *pen, const struct sudoku_grid *puzzle)
{
	const struct layout *layout = pen->layout;
	int cell = 0;

	put_text(pen, layout->head);
	for (int row = 0; row < 9; row++) {
		if (row)
			put_text(pen, row % 3 || !layout->band ? layout->between : layout->band);
		for (const char *c = layout->row; *c;) {
			if (*c == '$')
				put_cell(pen, puzzle, cell++);
			else if (*c == '@')
				put_code(pen, '1' + row);
			c = *c == '$' || *c == '@' ? c + 1 : put_char(pen, c);
		}
	}
	put_text(pen, layout->tail);
}

static void pick_blank(struct pen *pen, u64 *seed)
{
	const char *blank = pen->layout->blanks;

	/* The nth choice replaces the one so far with a chance of 1 in n. */
	for (unsigned int n = 1; blank; n++) {
		const char *end = strchr(blank, '/');

		if (!random_below(seed, n)) {
			pen->blank = blank;
			pen->blank_len = end ? (size_t)(end - blank) : strlen(blank);
		}
		blank = end ? end + 1 : NULL;
	}
}

/* A row with no given, or none left, may be taken for a rule: parse_kunit.c has those cases. */
static bool has_sparse_row(const struct sudoku_grid *puzzle)
{
	for (int row = 0; row < 9; row++) {
		int givens = 0;

		for (int column = 0; column < 9; column++)
			givens += !!puzzle->cell[9 * row + column];
		if (givens < 2)
			return true;
	}
	return false;
}

/**
 * sample_write() - write random puzzles in a layout
 * @sample: the result
 * @layout: the layout
 * @damage: whether to spoil a cell of one puzzle
 * @seed: also picks the blanks, line ends, encoding and what parts the puzzles
 */
void sample_write(struct sample *sample, const struct layout *layout, bool damage, u64 *seed)
{
	static const char *const newlines[] = { "\n", "\r\n", "\r" };
	static const char *const partings[] = {
		"\n", "\n\n", "\nGrid 02\n", "\n\n数独 第2問\n\n", "\n# next\n", "\n========\n",
	};
	const char *parting = partings[random_below(seed, ARRAY_SIZE(partings))];
	bool ends_grid = strchr(parting, '2');	/* a title */
	struct pen pen = { .sample = sample, .layout = layout };

	pen.encoding = random_below(seed, NR_ENCODINGS);
	pen.newline = newlines[random_below(seed, ARRAY_SIZE(newlines))];
	pick_blank(&pen, seed);
	/* To leave a cell out can make a blank of it, and among spaces one can hide. */
	pen.damage = random_below(seed, NR_DAMAGES);
	if (*pen.blank == ' ' || (pen.damage == DAMAGE_FEWER && !strstr(layout->row, "$$") &&
				  !strstr(layout->row, "$ $")))
		pen.damage = DAMAGE_STRAY;

	sample->len = 0;
	sample->damaged = damage ? (int)random_below(seed, SAMPLE_PUZZLES) : -1;
	if (pen.encoding != UTF8 && pen.encoding != FULL_WIDTH)
		put_code(&pen, 0xfeff);
	for (int i = 0; i < SAMPLE_PUZZLES; i++) {
		do {
			random_puzzle(seed, &sample->puzzle[i], 17 + random_below(seed, 40));
		} while ((damage || !ends_grid) && has_sparse_row(&sample->puzzle[i]));

		/* Not the very first cell, which could then be a title. */
		pen.damaged_cell = i == sample->damaged ? 1 + (int)random_below(seed, 80) : -1;
		put_text(&pen, i ? parting : "");
		put_puzzle(&pen, &sample->puzzle[i]);
	}
	put_text(&pen, random_below(seed, 2) ? "\n" : "");
}

/* Returns the next line of a log that is no count, without its line number; or "". */
static const char *next_answer(const char **log)
{
	const char *answer;

	do {
		if (!**log)
			return "";
		answer = strchr(*log, ' ') + 1;
		*log = strchr(answer, '\n') + 1;
	} while (!strncmp(answer, "count", 5));
	return answer;
}

/* Returns what is wrong with a log of struct feed for @sample, or NULL. */
const char *sample_check(const struct sample *sample, const struct layout *layout,
			 const char *log)
{
	static const char *const names[] = { " line\n", " rows\n", " spaced\n" };
	const char *name = names[layout->answer], *answer;
	struct sudoku_grid grid;

	for (int i = 0; i < SAMPLE_PUZZLES; i++) {
		answer = next_answer(&log);
		if (!*answer)
			return "an answer is missing";
		if (!strncmp(answer, "invalid", 7)) {
			if (i == sample->damaged)
				continue;
			return "a puzzle is refused";
		}
		if (i == sample->damaged)
			return "damage is accepted";
		grid_from_text(&grid, answer);
		if (memcmp(&grid, &sample->puzzle[i], sizeof(grid)))
			return "a puzzle is misread";
		if (strncmp(answer + SUDOKU_CELLS, name, strlen(name)))
			return "a puzzle has the wrong layout";
	}
	return *next_answer(&log) ? "an answer too many" : NULL;
}
