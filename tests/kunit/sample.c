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

static void put_row(struct pen *pen, const struct sudoku_grid *puzzle, int row)
{
	int cell = 9 * row;

	for (const char *c = pen->layout->row; *c;) {
		/* A cell goes with its separator, as an empty field would be a blank. */
		if (*c == '$' && cell == pen->damaged_cell && pen->damage == DAMAGE_FEWER) {
			c = strchr(c + 1, '$');
			cell++;
		}
		if (*c == '$')
			put_cell(pen, puzzle, cell++);
		else if (*c == '@')
			put_code(pen, '1' + row);
		c = *c == '$' || *c == '@' ? c + 1 : put_char(pen, c);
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

		if (row == lost)
			continue;
		if (row == pen->damaged_cell / 9 && pen->damage == DAMAGE_EMPTY_LINE)
			put_text(pen, "\n");
		if (row > !lost)
			put_text(pen, starts_band && layout->band ? layout->band : layout->between);
		put_row(pen, puzzle, row);
		if (row == pen->damaged_cell / 9 && pen->damage == DAMAGE_ROW_TWICE) {
			put_text(pen, layout->between);
			put_row(pen, puzzle, row);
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

/* Nine of - _ * can be a row or a rule, and only their place tells which. */
static bool has_row_like_a_rule(const struct pen *pen, const struct sudoku_grid *puzzle)
{
	static const u8 blanks[SUDOKU_DIGITS];

	for (int row = 0; pen->blank_len && strchr("-_*", *pen->blank) && row < 9; row++)
		if (!memcmp(&puzzle->cell[9 * row], blanks, sizeof(blanks)))
			return true;
	return false;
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
	static const char *const strays[] = { "o", "u", "□", "~", "?", "NA", "undefined" };
	const char *parting = PICK(seed, partings);
	const char *label = random_below(seed, 3) ? NULL : PICK(seed, labels);
	int damaged = random_below(seed, SAMPLE_PUZZLES);
	struct pen pen = { .sample = sample, .layout = layout };

	/* A file has one fault at most: damage, its layout, its encoding, or a row like a rule. */
	sample->refusable = damage || layout >= &layouts[NR_READABLE];
	pen.encoding = random_below(seed, NR_ENCODINGS);
	if (sample->refusable || random_below(seed, 2))
		pen.encoding = random_below(seed, 2) ? UTF8 : UTF8_BOM;
	sample->refusable |= pen.encoding >= UTF16LE;
	pen.newline = PICK(seed, newlines);
	pen.stray = PICK(seed, strays);
	pick_blank(&pen, seed);

	sample->len = 0;
	if (pen.encoding != UTF8 && pen.encoding != FULL_WIDTH)
		put_code(&pen, 0xfeff);
	for (int i = 0; i < SAMPLE_PUZZLES; i++) {
		struct sudoku_grid *puzzle = &sample->puzzle[i];

		random_solution(seed, &sample->solution[i]);
		do {
			*puzzle = sample->solution[i];
			keep_givens(seed, puzzle, 17 + random_below(seed, 40));
		} while (sample->refusable && has_row_like_a_rule(&pen, puzzle));
		sample->refusable |= has_row_like_a_rule(&pen, puzzle);

		pen.damaged_cell = 9 * random_below(seed, 9) + random_below(seed, 8);
		pen.damage = i == damaged ? damage : DAMAGE_NONE;
		put_text(&pen, i ? parting : "");
		put_puzzle(&pen, puzzle);
		if (label) {
			put_text(&pen, label);
			pen.damage = DAMAGE_NONE;
			put_puzzle(&pen, &sample->solution[i]);
		}
	}
	put_text(&pen, random_below(seed, 2) ? "\n" : "");
}

/* Returns the first puzzle from @first on that @grid is, or is the solution of. */
static int find_grid(const struct sample *sample, int first, const struct sudoku_grid *grid)
{
	while (first < SAMPLE_PUZZLES && !same_grid(grid, &sample->puzzle[first]) &&
	       !same_grid(grid, &sample->solution[first]))
		first++;
	return first;
}

/*
 * The law: each grid that is answered was written, and where a puzzle is missing
 * there is an "invalid:". Returns how a log of struct feed breaks it, or NULL.
 */
const char *sample_check(const struct sample *sample, const struct layout *layout,
			 const char *log)
{
	static const char *const names[] = { " line\n", " rows\n", " spaced\n" };
	const char *name = names[layout->answer];
	struct sudoku_grid grid;
	bool refused = false;
	int next = 0, found;

	for (; *log; log = strchr(log, '\n') + 1) {
		const char *answer = strchr(log, ' ') + 1;

		if (!strncmp(answer, "invalid", 7)) {
			if (!sample->refusable)
				return "a puzzle is refused";
			refused = true;
			continue;
		}
		grid_from_text(&grid, answer);
		found = find_grid(sample, next, &grid);
		if (found == SAMPLE_PUZZLES)
			return "a grid that nobody wrote is answered";
		/* A stored solution is a puzzle too, but only if its own puzzle was refused. */
		if (!refused && (found > next || !same_grid(&grid, &sample->puzzle[found])))
			return "a puzzle has vanished";
		if (strncmp(answer + SUDOKU_CELLS, name, strlen(name)))
			return "a puzzle has the wrong layout";
		refused = false;
		next = found + 1;
	}
	return next < SAMPLE_PUZZLES && !refused ? "the last puzzle has vanished" : NULL;
}
