// SPDX-License-Identifier: GPL-2.0
/*
 * The solve, count and check commands, and the verdicts that the other styles start from.
 *
 * Whatever form a puzzle had, it goes to the device as one line, so its answer
 * is one line too. The entry remembers its real line number and layout.
 */
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"

#define QUESTION_MAX	(sizeof("@count=18446744073709551615\n\n") + SUDOKU_CELLS)

struct batch {
	struct entry entries[BATCH_MAX];
	char questions[BATCH_MAX * QUESTION_MAX];
};

static const struct style *style;

/* Any command but solve overrules the input's directives. */
static void apply_command(struct sudoku_query *query)
{
	if (options.command == COMMAND_SOLVE)
		return;
	query->mode = options.command == COMMAND_COUNT ? SUDOKU_MODE_COUNT : SUDOKU_MODE_UNIQUE;
	query->limit = options.limit;
	query->list = false;
}

static unsigned int take(void *data, unsigned int max)
{
	struct batch *batch = data;
	unsigned int nr = input_take(batch->entries, max);

	for (struct entry *entry = batch->entries; entry < batch->entries + nr; entry++) {
		apply_command(&entry->item.query);
		entry->status = SUDOKU_INVALID;
		entry->several = false;
		entry->listed = 0;
	}
	return nr;
}

static bool is_list(const struct entry *entry)
{
	return entry->item.kind == SUDOKU_ITEM_PUZZLE && entry_is_counted(entry) &&
	       entry->item.query.list;
}

static bool is_unasked(const struct entry *entry)
{
	return entry->item.kind == SUDOKU_ITEM_PUZZLE && !is_list(entry);
}

static bool has_several(const struct entry *entry)
{
	return entry->several;
}

/*
 * The smallest solution does not tell whether there are others. So @unique
 * comes first, and only the few puzzles that fail it are asked about again.
 */
static enum sudoku_mode mode_to_ask(const struct entry *entry)
{
	enum sudoku_mode mode = entry->item.query.mode;

	return mode == SUDOKU_MODE_SMALLEST && !entry->several ? SUDOKU_MODE_UNIQUE : mode;
}

static char *write_directive(char *text, const struct entry *entry)
{
	static const char * const directives[] = {
		[SUDOKU_MODE_SMALLEST]	= "@smallest\n",
		[SUDOKU_MODE_ANY]	= "@any\n",
		[SUDOKU_MODE_UNIQUE]	= "@unique\n",
	};
	const struct sudoku_query *query = &entry->item.query;

	if (query->mode == SUDOKU_MODE_COUNT)
		return text + sprintf(text, "@%s=%llu\n", query->list ? "all" : "count",
				      query->limit);
	return stpcpy(text, directives[mode_to_ask(entry)]);
}

/* The device reads bare lines fastest, so the directive of @last is not repeated. */
static char *write_question(char *text, const struct entry *entry, const struct entry *last)
{
	const struct sudoku_query *query = &entry->item.query;

	if (!last || query->mode != last->item.query.mode || query->limit != last->item.query.limit)
		text = write_directive(text, entry);
	spell_cells(text, query->puzzle.cell);
	text[SUDOKU_CELLS] = '\n';
	return text + SUDOKU_CELLS + 1;
}

static bool starts_with(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

/* @line is "KEYWORD: line N" or "KEYWORD: line N: REASON". */
static void read_failure(struct entry *entry, const char *line)
{
	entry->status = SUDOKU_UNSOLVABLE;
	while (entry->status < SUDOKU_INVALID && !starts_with(line, status_name(entry->status)))
		entry->status++;

	line += strcspn(line, " ");
	line += strcspn(line, ":");
	line += strspn(line, ": ");
	snprintf(entry->item.reason, sizeof(entry->item.reason), "%s", line);
}

static void read_answer(struct entry *entry, const char *line)
{
	size_t len = strlen(line);

	if (!isdigit((u8)*line) || len >= sizeof(entry->answer)) {
		read_failure(entry, line);
		return;
	}
	entry->status = SUDOKU_SOLVED;
	memcpy(entry->answer, line, len + 1);
}

static void ask_locally(const struct entry *entry)
{
	struct sudoku_query query = entry->item.query;

	query.mode = mode_to_ask(entry);
	local_ask(&query);
}

static void ask_device(struct batch *batch, unsigned int nr, struct channel *channel,
		       bool (*wanted)(const struct entry *))
{
	struct entry *entry, *last = NULL, *end = batch->entries + nr;
	char *text = batch->questions;

	for (entry = batch->entries; entry < end; entry++) {
		if (wanted(entry)) {
			text = write_question(text, entry, last);
			last = entry;
		}
	}
	channel_begin(channel, batch->questions, text - batch->questions);

	for (entry = batch->entries; entry < end; entry++)
		if (wanted(entry))
			read_answer(entry, channel_receive(channel));
	channel_end(channel);
}

static void ask(struct batch *batch, unsigned int nr, struct channel *channel,
		bool (*wanted)(const struct entry *))
{
	if (!options.local) {
		ask_device(batch, nr, channel, wanted);
		return;
	}
	for (struct entry *entry = batch->entries; entry < batch->entries + nr; entry++) {
		if (wanted(entry)) {
			ask_locally(entry);
			read_answer(entry, local_receive());
		}
	}
}

static void work(void *data, unsigned int nr, struct channel *channel)
{
	struct batch *batch = data;

	ask(batch, nr, channel, is_unasked);
	for (struct entry *entry = batch->entries; entry < batch->entries + nr; entry++)
		entry->several = entry->status == SUDOKU_MULTIPLE &&
				 entry->item.query.mode == SUDOKU_MODE_SMALLEST;
	ask(batch, nr, channel, has_several);
	for (unsigned int i = 0; style->prepare && i < nr; i++)
		style->prepare(&batch->entries[i]);
}

static const char *receive(struct channel *channel)
{
	return options.local ? local_receive() : channel_receive(channel);
}

/* A list can be of any length, so it is asked for only when it can be printed. */
static void print_list(struct entry *entry, struct channel *channel)
{
	static const char total[] = "total: ";
	char question[QUESTION_MAX];
	const char *line;

	if (options.local)
		ask_locally(entry);
	else
		channel_begin(channel, question, write_question(question, entry, NULL) - question);
	for (line = receive(channel); isdigit((u8)*line); line = receive(channel)) {
		read_answer(entry, line);
		style->listed(entry);
		entry->listed++;
	}
	read_answer(entry, starts_with(line, total) ? line + strlen(total) : line);
	if (!options.local)
		channel_end(channel);
}

void report_entry(const struct entry *entry)
{
	const char *source = entry->source, *reason = entry->item.reason;
	u64 line = entry->item.line;

	switch (entry->status) {
	case SUDOKU_SOLVED:
		if (entry_is_counted(entry) && !strcmp(entry->answer, "0"))
			raise_exit_code(EXIT_UNSOLVABLE);
		if (entry->several && !options.quiet)
			report(EXIT_SOLVED, "%s:%llu: warning: %s", source, line,
			       "several solutions, of which this is the smallest");
		break;
	case SUDOKU_MULTIPLE:
		report(EXIT_MULTIPLE, "%s:%llu: several solutions", source, line);
		break;
	case SUDOKU_UNSOLVABLE:
		report(EXIT_UNSOLVABLE, "%s:%llu: no solution", source, line);
		break;
	case SUDOKU_GAVE_UP:
		report(EXIT_GAVE_UP, "%s:%llu: gave up: %s", source, line, reason);
		break;
	case SUDOKU_INVALID:
		report(EXIT_BAD_INPUT, "%s:%llu: invalid: %s", source, line, reason);
		break;
	}
}

static void emit(void *data, unsigned int nr, struct channel *channel)
{
	struct batch *batch = data;

	for (struct entry *entry = batch->entries; entry < batch->entries + nr; entry++) {
		if (entry->unreadable) {
			report(EXIT_BAD_INPUT, "%s: %s", entry->source, entry->item.reason);
			continue;
		}
		if (is_list(entry))
			print_list(entry, channel);
		style->answer(entry);
		if (!style->reports_itself)
			report_entry(entry);
		progress_add(entry->position);
	}
}

void solve_with(const struct style *chosen)
{
	static const struct pipeline pipeline = {
		.batch_size = sizeof(struct batch),
		.take = take,
		.work = work,
		.emit = emit,
	};

	style = chosen;
	input_open(options.operands, true);
	pipeline_run(&pipeline);
}

void solve(void)
{
	if (options.json)
		solve_with(&json_style);
	else
		solve_with(isatty(STDOUT_FILENO) ? terminal_style() : &plain_style);
}
