// SPDX-License-Identifier: GPL-2.0
/*
 * The rows of a run wait here until its end shows whether they are whole grids.
 *
 * The device refuses a run that has more than the rows of its grids. Here the extra
 * rows may be fillers: empty rows of a spreadsheet, or headers of column numbers.
 */
#include "adapters.h"

#define MOST_FILLERS	2	/* above the first grid, and between two */

struct waiting_row {
	u64 number;
	struct sudoku_fault fault;
	u8 cells[SUDOKU_DIGITS], kind, word_blanks;
	bool packed;
};

static struct waiting_row rows[4096];
static FILE *spool;	/* takes @rows each time that they are full */
static u64 count;

/* Indexed by the fillers above the first grid, and by those after each grid. */
static bool disproved[MOST_FILLERS + 1][MOST_FILLERS + 1];
static u64 last_true_row;

static bool is_filler_place(u64 row, int above, int between)
{
	return row < above || (row - above) % (9 + between) >= 9;
}

void run_add(const struct reading *reading)
{
	const struct sudoku_line *line = &reading->judged;
	struct waiting_row *row = &rows[count % ARRAY_SIZE(rows)];

	*row = (struct waiting_row){ line->number, line->fault, {}, line->kind, 
				     min(reading->word_blanks, 9U), line->packed };
	memcpy(row->cells, &line->cells, SUDOKU_DIGITS);
	if (line->kind == SUDOKU_LINE_BAD_ROW ||
	    (memcmp(row->cells, (u8 [9]){}, 9) && !is_column_header(row->cells))) {
		last_true_row = count;
		for (int above = 0; above <= MOST_FILLERS; above++)
			for (int between = 0; between <= MOST_FILLERS; between++)
				if (!disproved[above][between])
					disproved[above][between] = is_filler_place(count, above, between);
	}
	if (++count % ARRAY_SIZE(rows))
		return;
	spool = spool ?: tmpfile();
	if (!spool || !fwrite(rows, sizeof(rows), 1, spool))
		die(EXIT_SYSTEM, "cannot keep many abutting grids in a temporary file: %m");
}

/* Takes the rows of the first @grids grids through the reader once more, to get their items. */
static void replay(struct text *text, struct sudoku_reader *reader, int above, int between, u64 grids)
{
	struct sudoku_reader again = { .last = reader->last };
	struct sudoku_line line = { .settings = reader->settings };
	struct sudoku_item item;
	unsigned int blanks = 0, word_blanks = 0;

	if (spool && (fwrite(rows, sizeof(*rows), count % ARRAY_SIZE(rows), spool), fflush(spool)))
		die(EXIT_SYSTEM, "cannot keep many abutting grids in a temporary file: %m");
	if (spool)
		rewind(spool);
	for (u64 i = 0; again.run.rows < 9 * grids; i++) {
		struct waiting_row *row = &rows[spool ? 0 : i];

		if (spool && !fread(row, sizeof(*row), 1, spool))
			die(EXIT_SYSTEM, "cannot read a temporary file: %m");
		if (is_filler_place(i, above, between))
			continue;
		if (!(again.run.rows % 9))
			blanks = word_blanks = 0;
		blanks += span_count_byte((span_t){ row->cells, row->cells + 9 }, 0);
		word_blanks += row->word_blanks;
		line.number = row->number;
		line.kind = row->kind == SUDOKU_LINE_BAD_ROW ? row->kind : SUDOKU_LINE_ROW;
		line.fault = row->fault;
		line.packed = row->packed;
		memcpy(&line.cells, row->cells, SUDOKU_DIGITS);
		if (word_blanks && word_blanks < blanks && again.run.rows && line.kind == SUDOKU_LINE_ROW) {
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

/* The number of grids under a pattern of fillers, or 0 if the run does not fit it. */
static u64 grids_with(int above, int between)
{
	u64 period = 9 + between, grids = (count - above + between) / period;
	u64 end = above + grids * period - between;

	/* Among grids that abut, one row too many would shift the others. So those need fillers. */
	if (count < above + 9 || disproved[above][between] || !between != (grids == 1))
		return 0;
	return last_true_row < end && count - end <= MOST_FILLERS ? grids : 0;
}

/* @end is the device's verdict on the run. It is left invalid only if the run is refused here too. */
void run_end(struct text *text, struct sudoku_reader *reader, struct sudoku_item *end,
	     const char *refusal)
{
	int readings = *refusal ? 2 : 0, above = 0, between = 0;

	if (*refusal) {
		end->kind = SUDOKU_ITEM_INVALID;
		end->line = reader->run.first_line;
		strcpy(end->reason, refusal);
	}
	for (int i = 0; end->kind && i < 9 && readings < 2; i++) {
		if (!grids_with(i / 3, i % 3))
			continue;
		if (readings++)
			sprintf(end->reason, "ambiguous: the first grid may start at row %d or %d, %s",
				above + 1, i / 3 + 1, "as an empty row may be part of it or not");
		above = i / 3;
		between = i % 3;
	}
	if (!end->kind || readings == 1) {
		replay(text, reader, above, between, end->kind ? grids_with(above, between) : count / 9);
		end->kind = SUDOKU_ITEM_NONE;
	}
	if (spool)
		fclose(spool);
	spool = NULL;
	count = 0;
	last_true_row = 0;
	memset(disproved, 0, sizeof(disproved));
}
