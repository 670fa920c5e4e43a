// SPDX-License-Identifier: GPL-2.0
/* Files of random puzzles, of which one may be damaged. It also builds in user space. */

#include <linux/kernel.h>
#include <linux/string.h>

#include "reference.h"
#include "sample.h"

#define PICK(seed, choices)	((choices)[random_below(seed, ARRAY_SIZE(choices))])

enum encoding { UTF8, UTF8_BOM, UTF16LE, UTF16BE, FULL_WIDTH, NR_ENCODINGS };

/* The choices that hold for a whole file, and what is being written. */
struct pen {
	struct sample *sample;
	const struct layout *layout;
	enum encoding encoding;
	const char *newline;
	const char *blank;
	size_t blank_len;
	enum damage damage;	/* to the puzzle at hand */
	int damaged_cell;
	const char *stray;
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
	enum damage damage = cell == pen->damaged_cell ? pen->damage : DAMAGE_NONE;

	if (damage == DAMAGE_FEWER)
		return;
	if (damage == DAMAGE_MORE) {
		put_text(pen, "12");
	} else if (damage == DAMAGE_STRAY ||
		   (pen->damage == DAMAGE_BLANKS && !puzzle->cell[cell])) {
		put_text(pen, pen->stray);
	} else if (puzzle->cell[cell]) {
		put_code(pen, '0' + puzzle->cell[cell]);
	} else {
		for (const char *c = pen->blank; c < pen->blank + pen->blank_len;)
			c = put_char(pen, c);
	}
}

static void put_game_id(struct pen *pen, const struct sudoku_grid *puzzle)
{
	put_text(pen, "3x3:");
	for (int cell = 0, blanks = 0; cell < SUDOKU_CELLS; cell++) {
		if (!puzzle->cell[cell] && ++blanks < 26)
			continue;
		if (cell)
			put_code(pen, blanks ? 'a' + blanks - 1 : '_');
		if (puzzle->cell[cell])
			put_code(pen, '0' + puzzle->cell[cell]);
		blanks = 0;
	}
}

static void put_puzzle(struct pen *pen, const struct sudoku_grid *puzzle)
{
	const struct layout *layout = pen->layout;
	int lost = pen->damage == DAMAGE_ROW ? pen->damaged_cell / 9 : -1;

	if (pen->damage == DAMAGE_GAME_ID) {
		put_game_id(pen, puzzle);
		return;
	}
	put_text(pen, layout->head);
	for (int row = 0; row < 9; row++) {
		bool starts_band = row % 3 == 0 || (row % 3 == 1 && row == lost + 1);
		int cell = 9 * row;

		if (row == lost)
			continue;
		if (row > !lost)
			put_text(pen, starts_band && layout->band ? layout->band : layout->between);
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

/* A row with no given, or none left, may be taken for a rule: reader_kunit.c has those cases. */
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

/* Some kinds of damage make another sound puzzle in some layouts. */
static void pick_damage(struct pen *pen, enum damage *damage, u64 *seed)
{
	static const char *const characters[] = { "o", "u", "□", "~", "口" };
	static const char *const words[] = { "o", "□", "NA", "empty", "undefined", "?", "-1" };
	const char *row = pen->layout->row;
	bool packed = strstr(row, "$$"), separated = !packed && !strstr(row, "$ $");

	/* To leave a cell out can make a blank of it, and among spaces one can hide. */
	if ((*damage == DAMAGE_FEWER && separated) ||
	    (*pen->blank == ' ' && (*damage == DAMAGE_FEWER || *damage == DAMAGE_MORE)))
		*damage = DAMAGE_STRAY;
	/* A blank header would take the place of the lost row. */
	if (*damage == DAMAGE_ROW && !strncmp(pen->layout->head, "| |", 3))
		*damage = DAMAGE_STRAY;
	pen->stray = packed || strchr(row, '*') || *damage == DAMAGE_STRAY ?
		     PICK(seed, characters) : PICK(seed, words);
	if (*damage == DAMAGE_BLANKS && packed && !random_below(seed, 4))
		pen->stray = " ";
}

/**
 * sample_write() - write random puzzles in a layout
 * @sample: the result
 * @layout: the layout
 * @damage: what to do to one puzzle
 * @seed: also picks the blanks, line ends, encoding, what parts the puzzles, and
 *	whether their solutions are stored with them
 */
void sample_write(struct sample *sample, const struct layout *layout, enum damage damage,
		  u64 *seed)
{
	static const char *const newlines[] = { "\n", "\r\n", "\r" };
	static const char *const partings[] = {
		"\n", "\n\n", "\nGrid 02\n", "\n\n数独 第2問\n\n", "\n# next\n", "\n========\n",
	};
	static const char *const labels[] = { "\nSolution:\n", "\n\nOutput\n", "\n\nLösung\n" };
	const char *parting = PICK(seed, partings);
	const char *label = random_below(seed, 3) ? NULL : PICK(seed, labels);
	struct pen pen = { .sample = sample, .layout = layout };
	struct sudoku_grid solution;

	/* Only clashes could tell which of two abutting grids lost a row: see chain_kunit.c. */
	if (damage == DAMAGE_ROW &&
	    (!parting[1] || layout->band || strstr(layout->between, "\n\n")))
		parting = "\nGrid 02\n";
	/* Nor can anything tell where unknown words on lines of their own belong. */
	if (damage == DAMAGE_BLANKS && layout->row[1] == '\n')
		parting = "\nGrid 02\n";
	pen.encoding = random_below(seed, NR_ENCODINGS);
	pen.newline = PICK(seed, newlines);
	pick_blank(&pen, seed);
	pick_damage(&pen, &damage, seed);

	sample->len = 0;
	sample->damage = damage;
	sample->damaged = damage ? (int)random_below(seed, SAMPLE_PUZZLES) : -1;
	if (pen.encoding != UTF8 && pen.encoding != FULL_WIDTH)
		put_code(&pen, 0xfeff);
	for (int i = 0; i < SAMPLE_PUZZLES; i++) {
		struct sudoku_grid *puzzle = &sample->puzzle[i];

		do {
			random_solution(seed, &solution);
			*puzzle = solution;
			keep_givens(seed, puzzle, 17 + random_below(seed, 40));
		} while ((damage || label || !strchr(parting, '2')) && has_sparse_row(puzzle));

		/* Not the very first cell, which could then be a title. */
		pen.damaged_cell = 1 + random_below(seed, 80);
		pen.damage = i == sample->damaged ? damage : DAMAGE_NONE;
		put_text(&pen, i ? parting : "");
		put_puzzle(&pen, puzzle);
		if (label) {
			/* Nothing can show that a grid solves a puzzle that cannot be read. */
			put_text(&pen, pen.damage ? labels[0] : label);
			pen.damage = DAMAGE_NONE;
			put_puzzle(&pen, &solution);
		}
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
		if (i == sample->damaged && sample->damage != DAMAGE_BLANKS)
			return "damage is accepted";
		grid_from_text(&grid, answer);
		if (!same_grid(&grid, &sample->puzzle[i]))
			return "a puzzle is misread";
		if (strncmp(answer + SUDOKU_CELLS, name, strlen(name)))
			return "a puzzle has the wrong layout";
	}
	return *next_answer(&log) ? "an answer too many" : NULL;
}
