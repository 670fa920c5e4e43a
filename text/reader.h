/* SPDX-License-Identifier: GPL-2.0 */
/* Judged lines to items, and items to answers. */
#ifndef SUDOKU_READER_H
#define SUDOKU_READER_H

#include "line.h"

#define SUDOKU_REASON_MAX	120
#define SUDOKU_THE_LIMIT	"the limit on held answers (user_limit_mb or total_limit_mb)"

enum sudoku_item_kind {
	SUDOKU_ITEM_NONE,
	SUDOKU_ITEM_PUZZLE,
	SUDOKU_ITEM_INVALID,
	SUDOKU_ITEM_STORED,	/* the solution of the last puzzle: it gets no answer */
};

enum sudoku_step {
	SUDOKU_STEP_END_RUN,	/* publish what is staged; or, if the item is invalid, drop it */
	SUDOKU_STEP_END_TITLES,
	SUDOKU_STEP_END_TEXT,
	SUDOKU_STEP_ROW,	/* stage the answer */
	SUDOKU_STEP_LINE,
};

/* One step through the text, and what it finds. */
struct sudoku_item {
	enum sudoku_step step;
	enum sudoku_item_kind kind;
	u64 line;			/* the one that the answer names */
	bool strict;			/* if it is bad, it can fail a write */
	struct sudoku_query query;
	enum sudoku_layout layout;
	bool readable;			/* it is invalid here, but sudokuctl may read it */
	char reason[SUDOKU_REASON_MAX];
};

/* What tells whether a full grid is a stored solution. */
struct sudoku_last {
	struct sudoku_grid puzzle;
	bool exists;			/* @puzzle is the last grid; it may be a full one */
	bool titled;			/* a title or a comment has followed it */
	bool asked;			/* a read has ended its run */
};

struct sudoku_run {
	unsigned long rows;
	u64 first_line, last_line;
	bool ruled;			/* it has had a rule or an empty line */
	bool double_spaced;		/* it had one after its first row */
	bool dropped;			/* its answers did not fit */
	u16 strokes;			/* which of - _ * its rows have */
	u8 disproved;			/* see separator_places() */
	struct sudoku_last last;	/* replaces the reader's own if the run ends well */

	/* The grid at hand. */
	struct sudoku_grid grid;
	u64 grid_line;
	bool spaced;
	bool bad;			/* it has had a bad row, and so its answer */
};

/* The lines that were skipped since the last row or puzzle. */
struct sudoku_titles {
	u64 first_line;			/* with a digit */
	unsigned int givens;
	unsigned int width, height;	/* of the last lines that are equally wide */
	unsigned int side;		/* of a grid of another size among them, or 0 */
};

/* All zeros is the start of a text. */
struct sudoku_reader {
	struct sudoku_settings settings;
	struct sudoku_run run;
	struct sudoku_titles titles;
	struct sudoku_last last;
	u64 first_line;			/* that is neither empty nor a comment, or 0 */
	bool answered;			/* since that line */
};

static inline void sudoku_apply_settings(struct sudoku_item *item,
					 const struct sudoku_settings *settings)
{
	item->strict = settings->strict;
	item->query.mode = settings->mode;
	item->query.list = settings->list;
	item->query.uncounted = true;	/* an answer in text does not tell of a second solution */
	item->query.limit = settings->limit ?: SUDOKU_DEFAULT_LIMIT;
	if (settings->has_layout)
		item->layout = settings->layout;
}

void sudoku_reader_peek(const struct sudoku_reader *reader, const struct sudoku_line *line,
			struct sudoku_item *item);
bool sudoku_reader_advance(struct sudoku_reader *reader, const struct sudoku_line *line,
			   const struct sudoku_item *item);

/* format.c: items and results to text. The longest text is a boxed solution. */
#define SUDOKU_ANSWER_MAX	(1 + 13 * 26)

void sudoku_write_plain(char *text, const u8 *cell);
size_t sudoku_format_solution(char *text, const struct sudoku_grid *grid,
			      enum sudoku_layout layout);
size_t sudoku_format_result(char *text, const struct sudoku_item *item,
			    const struct sudoku_result *result);
size_t sudoku_format_invalid(char *text, const struct sudoku_item *item);

#endif /* SUDOKU_READER_H */
