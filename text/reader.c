// SPDX-License-Identifier: GPL-2.0
/*
 * Drives the stages. An ordinary line takes the short path in plain.c, and any
 * other goes through grammar/, where each stage hands on what it has finished:
 *
 *	decode -> word -> group   -> line -+- a puzzle ----------------------+-> queue
 *			  stretch	   +- judge -> list, rows -> chain --+
 *
 * The state has a fixed size and each character is scanned once, so no input can
 * cost more than linear time. Nothing is handed on before its line has ended, so
 * it does not matter where a line is cut.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat/kernel.h"
#include "grammar/quick.h"
#include "plain.h"
#include "reader.h"

static struct sudoku_queue *queue_of(struct sudoku_reader *reader)
{
	return &reader->grids.chain.queue;
}

void sudoku_reader_init(struct sudoku_reader *reader)
{
	memset(reader, 0, sizeof(*reader));
	reader->first_line = 1;
	reader->line.number = 1;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_init);

/* Leaves out the unused ends of the three large arrays. @to need not be initialised. */
void sudoku_reader_copy(struct sudoku_reader *to, const struct sudoku_reader *from)
{
	const struct sudoku_chain *chain = &from->grids.chain;

	memcpy(to, from, offsetof(struct sudoku_reader, grids.chain.cell) + chain->count);
	memcpy(queue_of(to), &chain->queue, offsetof(struct sudoku_queue, entry) +
	       chain->queue.count * sizeof(struct sudoku_entry));
	memcpy(&to->decoder, &from->decoder,
	       offsetof(struct sudoku_decoder, chars.at) + from->decoder.chars.len);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_copy);

static void apply_settings(struct sudoku_item *item, const struct sudoku_settings *settings)
{
	item->only_answers = settings->only_answers;
	item->query.mode = settings->mode;
	item->query.list = settings->list;
	item->query.limit = settings->limit ?: SUDOKU_DEFAULT_LIMIT;
	if (settings->has_layout)
		item->layout = settings->layout;
}

/* Could the next line be read where it is, without the first stages? */
static bool is_between_lines(const struct sudoku_reader *reader)
{
	return !reader->decoder.bytes && reader->decoder.encoding == SUDOKU_UTF8 &&
	       !reader->line.told && !reader->grids.list.count;
}

/* One has been. Returns its number. */
static u64 skip_line(struct sudoku_reader *reader, struct sudoku_input *input, size_t len)
{
	input->next += len;
	reader->decoder.started = true;
	reader->decoder.after_cr = false;
	reader->grids.saw_text = true;
	return reader->line.number++;
}

/* The short path. Returns false, with nothing read, unless the next line is a plain puzzle. */
static bool read_plain_line(struct sudoku_reader *reader, struct sudoku_input *input,
			    struct sudoku_item *item)
{
	struct sudoku_grids *grids = &reader->grids;
	struct sudoku_queue *queue = queue_of(reader);
	size_t len;

	/* Nothing may be waiting for its answer, nor a solution be announced. */
	if (!is_between_lines(reader) || grids->rows.count || grids->rows.skip ||
	    grids->chain.count || grids->unread || queue->stored.label)
		return false;
	len = sudoku_read_plain(input->next, input->end - input->next, &item->query.puzzle);
	if (!len)
		return false;

	item->kind = SUDOKU_ITEM_PUZZLE;
	item->line = skip_line(reader, input, len);
	item->layout = SUDOKU_LAYOUT_LINE;
	apply_settings(item, &queue->settings);
	sudoku_stored_skips(&queue->stored, &item->query.puzzle);
	queue->answered = true;
	grids->list.in_brackets = false;
	return true;
}

static noinline_for_stack bool read_quick_line(struct sudoku_reader *reader,
					       struct sudoku_input *input)
{
	struct sudoku_grids *grids = &reader->grids;
	size_t left = input->end - input->next, len;
	struct sudoku_row row;

	if (!is_between_lines(reader))
		return false;
	len = sudoku_quick_row(input->next, left, &row);
	if (len) {
		row.line = skip_line(reader, input, len);
		sudoku_grids_check_unread(grids);
		sudoku_rows_add(&grids->rows, &row, &grids->chain);
		return true;
	}
	len = sudoku_quick_rule(input->next, left);
	if (len)
		skip_line(reader, input, len);
	return len;
}

static void refuse(struct sudoku_reader *reader, u64 line, const char *reason)
{
	struct sudoku_fault fault = { CAUSE_TEXT, .text = reason };

	sudoku_grids_refuse(&reader->grids, line, fault);
}

/* Binary data and an endless line are refused at once, unless they are in a comment. */
static void refuse_at_once(struct sudoku_reader *reader, enum sudoku_decoded why)
{
	struct sudoku_line *line = &reader->line;
	struct sudoku_grids *grids = &reader->grids;
	struct sudoku_fault fault = {
		CAUSE_CONTROL, .column = line->offset + reader->decoder.chars.len,
	};

	if (!line->told && sudoku_is_comment(&reader->decoder.chars))
		reader->decoder.discard = true;
	else if (line->refused)
		return;
	else if (why == SUDOKU_DECODED_TOO_LONG)
		refuse(reader, line->number, "the line is too long, over 4096 bytes");
	else if (grids->list.count || !sudoku_rows_refuse(&grids->rows, line->number, fault,
							  &grids->chain))
		sudoku_grids_refuse(grids, line->number, fault);
	line->refused = true;
}

/* Reads bytes to the end of the line at most. */
static void read_bytes(struct sudoku_reader *reader, struct sudoku_input *input)
{
	enum sudoku_decoded decoded = sudoku_decode(&reader->decoder, &input->next, input->end);

	if (decoded == SUDOKU_DECODED_LINE)
		reader->line_ended = true;
	else if (decoded == SUDOKU_DECODED_ALL)
		sudoku_line_scan(&reader->line, &reader->decoder.chars, false);
	else
		refuse_at_once(reader, decoded);
}

static void end_text(struct sudoku_reader *reader)
{
	struct sudoku_queue *queue = queue_of(reader);

	sudoku_grids_end(&reader->grids);
	if (reader->grids.saw_text && !queue->answered)
		refuse(reader, reader->first_line,
		       "no puzzle found, expected 81 cells or nine rows of nine");
	reader->first_line = reader->line.number + 1;
	reader->grids.saw_text = false;
	queue->answered = false;
	queue->stored = (struct sudoku_stored){};
}

/* The directives of a line hold only if all are good. If not, the line has no other effect. */
static void obey(struct sudoku_reader *reader)
{
	struct sudoku_settings settings = queue_of(reader)->settings;
	const char *error = sudoku_read_directives(&settings, reader->decoder.chars.at,
						   reader->line.directives_end);

	reader->line.obeyed = true;
	if (error) {
		refuse(reader, reader->line.number, error);
		reader->line.refused = true;
		reader->decoder.discard = true;
		return;
	}
	sudoku_grids_end(&reader->grids);
	if (settings.end)
		end_text(reader);
	settings.end = false;
	queue_of(reader)->settings = settings;
}

/* Returns the line's next puzzle, if it is to be answered. */
static const struct sudoku_find *take_find(struct sudoku_reader *reader)
{
	struct sudoku_line *line = &reader->line;
	const struct sudoku_find *find = sudoku_line_take(line, &reader->decoder.chars);

	if (line->directives_end && !line->obeyed && !line->refused)
		obey(reader);
	return line->refused ? NULL : find;
}

/* Takes one step with a line that has ended: hands on one of its puzzles, or finishes it. */
static noinline_for_stack void read_line(struct sudoku_reader *reader)
{
	const struct sudoku_find *find = take_find(reader);
	struct sudoku_line *line = &reader->line;
	struct sudoku_verdict verdict;

	if (find) {
		sudoku_grids_add_find(&reader->grids, line, find);
		return;
	}
	if (!line->told && !reader->decoder.discard) {
		sudoku_judge_line(line, &reader->decoder.chars, &verdict);
		sudoku_grids_add_line(&reader->grids, line, &verdict);
	}
	reader->line_ended = false;
	sudoku_line_start(line, line->number + 1);
	sudoku_decoder_keep(&reader->decoder, reader->decoder.chars.len);
}

static void end_input(struct sudoku_reader *reader, const char *cut_off)
{
	struct sudoku_grids *grids = &reader->grids;

	if (cut_off && (reader->decoder.chars.len || grids->rows.count || grids->list.count)) {
		u64 start = grids->rows.count ? grids->rows.row[0].line :
			    grids->list.count ? grids->list.line : reader->line.number;

		/* What is there may be the start of anything, so it is not judged. */
		grids->rows.count = 0;
		grids->list.count = 0;
		refuse(reader, start, cut_off);
		reader->line.refused = true;
		reader->decoder.discard = true;
	}
	if (reader->decoder.chars.len)
		reader->line_ended = true;
	else
		end_text(reader);
}

static bool take_queued(struct sudoku_reader *reader, struct sudoku_item *item)
{
	const struct sudoku_entry *entry = sudoku_queue_take(queue_of(reader));

	if (entry) {
		item->kind = entry->found.bad ? SUDOKU_ITEM_INVALID : SUDOKU_ITEM_PUZZLE;
		item->line = entry->found.line;
		item->layout = entry->found.layout;
		if (entry->found.bad)
			sudoku_fault_explain(item->reason, &entry->found.fault);
		else
			item->query.puzzle = entry->found.grid;
		apply_settings(item, &entry->settings);
		return true;
	}
	if (!reader->grids.counted)
		return false;
	reader->grids.counted = false;
	item->kind = SUDOKU_ITEM_COUNT;
	item->line = reader->line.number - 1;
	apply_settings(item, &queue_of(reader)->settings);
	return true;
}

/**
 * sudoku_reader_next() - read up to the next item
 * @reader: the reader
 * @input: the bytes that follow those used so far; its start moves past what is used
 * @item: the result
 *
 * One line can give several items, so call again even if no bytes are left.
 *
 * Return: false if @input has no more items. Then all its bytes are used.
 */
bool sudoku_reader_next(struct sudoku_reader *reader, struct sudoku_input *input,
			struct sudoku_item *item)
{
	while (!take_queued(reader, item)) {
		if (reader->line_ended) {
			read_line(reader);
		} else if (input->next < input->end) {
			if (read_plain_line(reader, input, item))
				return true;
			if (!read_quick_line(reader, input))
				read_bytes(reader, input);
		} else {
			if (input->then == SUDOKU_INPUT_PAUSES)
				sudoku_grids_pause(&reader->grids, false);
			else if (input->then == SUDOKU_INPUT_ENDS)
				end_input(reader, input->cut_off);
			if (!reader->line_ended)
				return take_queued(reader, item);
		}
	}
	return true;
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_next);

/*
 * Reads the unfinished line up to the end of its next puzzle. If there is none,
 * or a further byte could change it, this fails and @reader is of no more use.
 */
static noinline_for_stack bool read_early(struct sudoku_reader *reader)
{
	const struct sudoku_find *find = take_find(reader);
	struct sudoku_queue *queue = queue_of(reader);
	struct sudoku_line *line = &reader->line;
	struct sudoku_verdict verdict;

	if (find) {
		if (find == &line->last && (find->found.bad || find->unsettled))
			return false;
		sudoku_grids_add_find(&reader->grids, line, find);
	} else {
		if (line->told || line->directives_end || line->refused)
			return false;
		sudoku_judge_line(line, &reader->decoder.chars, &verdict);
		if (!sudoku_grids_can_take_early(&reader->grids, line, &verdict))
			return false;
		sudoku_grids_add_line(&reader->grids, line, &verdict);
		sudoku_grids_pause(&reader->grids, true);
		if (!queue->count || queue->entry[queue->count - 1].found.bad)
			return false;
		line->last = (struct sudoku_find){ FIND_PUZZLE, true };
		line->last.end = reader->decoder.chars.len;
		find = &line->last;
	}
	sudoku_decoder_keep(&reader->decoder, find->end);
	sudoku_line_resume(line, find);
	return true;
}

/**
 * sudoku_reader_peek() - find an item that lacks no more than its newline
 * @reader: the reader, which does not change
 * @after: becomes the reader as it is after that item. To take the item, go on with this one.
 * @item: the result
 *
 * Return: whether there is an item.
 */
bool sudoku_reader_peek(const struct sudoku_reader *reader, struct sudoku_reader *after,
			struct sudoku_item *item)
{
	struct sudoku_input none = {};

	if (sudoku_reader_is_idle(reader))
		return false;
	sudoku_reader_copy(after, reader);
	if (sudoku_reader_next(after, &none, item))
		return true;
	sudoku_grids_pause(&after->grids, true);
	return take_queued(after, item) || (read_early(after) && take_queued(after, item));
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_peek);

/* If so, the end of the text would give no item. */
bool sudoku_reader_is_idle(const struct sudoku_reader *reader)
{
	const struct sudoku_grids *grids = &reader->grids;
	const struct sudoku_chain *chain = &grids->chain;

	return !reader->decoder.chars.len && !reader->line_ended && !grids->list.count &&
	       !grids->rows.count && grids->unread < SUDOKU_FEWEST_GIVENS &&
	       chain->count == chain->told * SUDOKU_CELLS &&
	       !chain->queue.count && (chain->queue.answered || !grids->saw_text);
}
EXPORT_SYMBOL_IF_KUNIT(sudoku_reader_is_idle);
