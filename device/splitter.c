// SPDX-License-Identifier: GPL-2.0
/*
 * A write can end anywhere, so the start of a line is held until its newline
 * comes. A line that arrives whole is judged where it is. Its bytes count as used
 * only after its last item is done, so a caller that fails can simply stop.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "solver/eights.h"
#include "splitter.h"

#define TOO_LONG	((struct sudoku_fault){ "the line is too long, over 4096 bytes", 0, true })
#define CHANGED		((struct sudoku_fault){ "its cells changed after a read answered them" })

/* Returns the first CR or LF, or @end. */
const u8 *sudoku_find_newline(const u8 *text, const u8 *end)
{
	while (end - text >= 8) {
		u64 controls = bytes_below(get_unaligned_le64(text), '\r' + 1);

		text += controls ? __ffs64(controls) / 8 : 8;
		if (controls)
			break;
	}
	while (text < end && *text != '\n' && *text != '\r')
		text++;
	return text;
}

static void judge(struct sudoku_splitter *splitter, const void *text, size_t len)
{
	splitter->line.number = splitter->lines + 1;
	sudoku_judge_line(&splitter->line, (struct sudoku_span){ text, text + len },
			  &splitter->reader.settings);
}

static void refuse_line(struct sudoku_splitter *splitter, struct sudoku_fault fault)
{
	splitter->line.kind = SUDOKU_LINE_DAMAGED;
	splitter->line.fault = fault;
	splitter->line.settings = splitter->reader.settings;
}

static unsigned int cells_in(const struct sudoku_line *line)
{
	if (line->kind == SUDOKU_LINE_ROW || line->kind == SUDOKU_LINE_STROKES)
		return SUDOKU_DIGITS;
	return line->kind <= SUDOKU_LINE_SOLUTION ? SUDOKU_CELLS : 0;
}

/* Judges the held bytes and the first @len of @input as one line. */
static void judge_whole(struct sudoku_splitter *splitter, struct sudoku_input *input, size_t len)
{
	size_t held = splitter->held_len, fits = min(len, SUDOKU_LINE_MAX - held);
	struct sudoku_line *line = &splitter->line;

	if (held && fits)
		memcpy(splitter->held + held, input->next, fits);
	judge(splitter, held ? splitter->held : input->next, held + fits);
	splitter->source = fits < len ? LINE_TOO_LONG : LINE_ENDED;

	if (fits < len && line->kind != SUDOKU_LINE_COMMENT) {
		refuse_line(splitter, memchr(held ? splitter->held : input->next, 0, held + fits) ?
			    SUDOKU_BINARY : TOO_LONG);
	} else if (splitter->early_cells) {
		if (cells_in(line) != splitter->early_cells ||
		    memcmp(&line->cells, &splitter->early, splitter->early_cells))
			refuse_line(splitter, CHANGED);
		else
			*line = (struct sudoku_line){ .kind = SUDOKU_LINE_EMPTY,
						      .settings = splitter->reader.settings };
	}
}

/* A read ends a puzzle that lacks only its newline, and then a run of whole grids. */
bool sudoku_splitter_has_question(struct sudoku_splitter *splitter)
{
	unsigned long rows = splitter->reader.run.rows;
	struct sudoku_line *line = &splitter->line;

	if (splitter->held_len && !splitter->early_cells) {
		bool is_ninth;

		splitter->source = LINE_EARLY;
		judge(splitter, splitter->held, splitter->held_len);
		is_ninth = line->kind == SUDOKU_LINE_ROW && rows % 9 == 8 && !line->has_directives;
		if (!line->unsettled && (line->kind == SUDOKU_LINE_PUZZLE || is_ninth))
			return true;
	}
	splitter->source = LINE_IMPLIED;
	judge(splitter, "", 0);
	line->has_directives = true;	/* any directive ends a run */
	return rows && rows % 9 == 0;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_splitter_has_question);

/* Judges the next line. Returns false if there is none; then all of @input is used. */
static bool find_line(struct sudoku_splitter *splitter, struct sudoku_input *input)
{
	while (input->next < input->end) {
		size_t len;

		if (splitter->after_cr && *input->next == '\n')
			input->next++;
		splitter->after_cr = false;
		splitter->newline = sudoku_find_newline(input->next, input->end);
		len = splitter->newline - input->next;

		if (splitter->skipping) {
			splitter->skipping = splitter->newline == input->end;
			splitter->after_cr = !splitter->skipping && *splitter->newline == '\r';
			input->next += len + !splitter->skipping;
			continue;
		}
		if (splitter->newline < input->end || splitter->held_len + len > SUDOKU_LINE_MAX) {
			judge_whole(splitter, input, len);
			return true;
		}
		memcpy(splitter->held + splitter->held_len, input->next, len);
		splitter->held_len += len;
		input->next += len;
	}
	if (input->then != SUDOKU_INPUT_ENDS)
		return input->then == SUDOKU_INPUT_ASKS && sudoku_splitter_has_question(splitter);
	splitter->newline = NULL;
	if (splitter->held_len) {
		judge_whole(splitter, input, 0);
		return true;
	}
	splitter->source = LINE_IMPLIED;
	judge(splitter, "@end", 4);
	return splitter->reader.first_line;
}

/**
 * sudoku_splitter_next() - read up to the next item that the caller must act on
 * @splitter: the text so far
 * @input: more of it; its start moves past the bytes that are done with
 * @item: the result. It is found again by each call until sudoku_splitter_done().
 *
 * Return: false if there is none. Then all of @input is used.
 */
bool sudoku_splitter_next(struct sudoku_splitter *splitter, struct sudoku_input *input,
			  struct sudoku_item *item)
{
	while (find_line(splitter, input)) {
		sudoku_reader_peek(&splitter->reader, &splitter->line, item);
		if (item->kind == SUDOKU_ITEM_PUZZLE || item->kind == SUDOKU_ITEM_INVALID ||
		    item->step == SUDOKU_STEP_END_RUN)
			return true;
		sudoku_splitter_done(splitter, input, item);
	}
	return false;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_splitter_next);

/* Moves past @item, once its answer is stored. */
void sudoku_splitter_done(struct sudoku_splitter *splitter, struct sudoku_input *input,
			  const struct sudoku_item *item)
{
	if (!sudoku_reader_advance(&splitter->reader, &splitter->line, item)) {
		splitter->reader.last.asked |= input->then == SUDOKU_INPUT_ASKS;
		return;
	}
	if (splitter->source == LINE_EARLY) {
		splitter->early_cells = cells_in(&splitter->line);
		splitter->early = splitter->line.cells;
		return;
	}
	splitter->lines++;
	splitter->held_len = 0;
	splitter->early_cells = 0;
	splitter->skipping = splitter->source == LINE_TOO_LONG;
	if (splitter->newline && !splitter->skipping) {
		splitter->after_cr = *splitter->newline == '\r';
		input->next = splitter->newline + 1;
	}
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_splitter_done);
