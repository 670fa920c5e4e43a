// SPDX-License-Identifier: GPL-2.0
/*
 * The rows of a run wait here until its end shows whether they are whole grids.
 *
 * The device refuses a run that has more than the rows of its grids. Here the extra
 * rows may be fillers: empty rows of a spreadsheet, or headers of column numbers.
 */
#include "adapters.h"

/* A pattern is a number of fillers above the first grid, and a number after each: 0, 1 or 2. */
#define PATTERNS	9
#define ABOVE(pattern)	((pattern) / 3)
#define AFTER(pattern)	((pattern) % 3)

struct waiting_row {
	u64 number;
	struct sudoku_fault fault;
	u8 cells[SUDOKU_DIGITS], kind, word_blanks;
	bool packed;
};

static struct waiting_row rows[4096];
static FILE *spool;	/* takes @rows each time that they are full */
static u64 count;

static bool disproved[PATTERNS];
static u64 last_true_row;

static bool is_filler_place(u64 row, int pattern)
{
	return row < ABOVE(pattern) || (row - ABOVE(pattern)) % (9 + AFTER(pattern)) >= 9;
}

static unsigned int blanks_in(const struct waiting_row *row)
{
	return span_count_byte((span_t){ row->cells, row->cells + SUDOKU_DIGITS }, 0);
}

static void spill(size_t nr)
{
	spool = spool ?: tmpfile();
	if (!spool || fwrite(rows, sizeof(*rows), nr, spool) < nr || fflush(spool))
		die(EXIT_SYSTEM, "cannot keep many abutting grids in a temporary file: %m");
}

void run_add(const struct reading *reading)
{
	const struct sudoku_line *line = &reading->judged;
	struct waiting_row *row = &rows[count % ARRAY_SIZE(rows)];

	*row = (struct waiting_row){ line->number, line->fault, {}, line->kind,
				     min(reading->word_blanks, 9U), line->packed };
	memcpy(row->cells, &line->cells, SUDOKU_DIGITS);
	if (line->kind == SUDOKU_LINE_BAD_ROW ||
	    (blanks_in(row) < 9 && !is_column_header(row->cells))) {
		last_true_row = count;
		for (int i = 0; i < PATTERNS; i++)
			disproved[i] = disproved[i] || is_filler_place(count, i);
	}
	if (!(++count % ARRAY_SIZE(rows)))
		spill(ARRAY_SIZE(rows));
}

/* Takes the rows of the first @grids grids through a reader once more, to get their items. */
static void replay(struct text *text, struct sudoku_reader *reader, int pattern, u64 grids)
{
	/* It starts in mid-run, or else it would take a bad first row for a title. */
	struct sudoku_reader again = { .run = { .rows = 9, .last = reader->last } };
	struct sudoku_line line = { .settings = reader->settings };
	unsigned int blanks = 0, word_blanks = 0;
	struct sudoku_item item;

	if (spool) {
		spill(count % ARRAY_SIZE(rows));
		rewind(spool);
	}
	for (u64 i = 0; again.run.rows < 9 + 9 * grids; i++) {
		struct waiting_row *row = &rows[spool ? 0 : i];
		bool is_first = !(again.run.rows % 9);

		if (spool && !fread(row, sizeof(*row), 1, spool))
			die(EXIT_SYSTEM, "cannot read a temporary file: %m");
		if (is_filler_place(i, pattern))
			continue;
		blanks = (is_first ? 0 : blanks) + blanks_in(row);
		word_blanks = (is_first ? 0 : word_blanks) + row->word_blanks;
		line.number = row->number;
		line.kind = row->kind == SUDOKU_LINE_BAD_ROW ? row->kind : SUDOKU_LINE_ROW;
		line.fault = row->fault;
		line.packed = row->packed;
		memcpy(&line.cells, row->cells, SUDOKU_DIGITS);
		if (word_blanks && word_blanks < blanks && !is_first &&
		    line.kind == SUDOKU_LINE_ROW) {
			line.kind = SUDOKU_LINE_BAD_ROW;
			line.fault = (struct sudoku_fault){ MIXED_BLANKS };
		}
		sudoku_reader_peek(&again, &line, &item);
		sudoku_reader_advance(&again, &line, &item);
		if (item.kind)
			text_found(text, &item);
	}
	reader->run.last = again.run.last;
}

/* The number of grids under a pattern, or 0 if the run does not fit it. */
static u64 grids_with(int pattern)
{
	u64 period = 9 + AFTER(pattern), grids = (count - ABOVE(pattern) + AFTER(pattern)) / period;
	u64 end = ABOVE(pattern) + grids * period - AFTER(pattern);

	/* Among grids that abut, one row too many would shift the others. So those need fillers. */
	if (count < ABOVE(pattern) + 9 || disproved[pattern] ||
	    (AFTER(pattern) ? grids == 1 : grids > 1))
		return 0;
	return last_true_row < end && count - end <= 2 ? grids : 0;
}

/* @end is the device's verdict on the run. It stays invalid only if the run is refused here too. */
void run_end(struct text *text, struct sudoku_reader *reader, struct sudoku_item *end,
	     const char *refusal)
{
	int readings = 0, pattern = 0;

	for (int i = 0; end->kind && i < PATTERNS && readings < 2; i++) {
		if (!grids_with(i))
			continue;
		if (readings++)
			sprintf(end->reason, "ambiguous: the first grid may start at row %d or %d",
				ABOVE(pattern) + 1, ABOVE(i) + 1);
		pattern = i;
	}
	if (*refusal) {
		end->kind = SUDOKU_ITEM_INVALID;
		end->line = reader->run.first_line;
		strcpy(end->reason, refusal);
	} else if (!end->kind || readings == 1) {
		replay(text, reader, pattern, end->kind ? grids_with(pattern) : count / 9);
		end->kind = SUDOKU_ITEM_NONE;
	}
	if (spool)
		fclose(spool);
	spool = NULL;
	count = 0;
	last_true_row = 0;
	memset(disproved, 0, sizeof(disproved));
}
