// SPDX-License-Identifier: GPL-2.0
/*
 * The solve, count and check commands, and the verdicts that the other styles start from.
 *
 * Puzzles go to the device in batches, by its ioctl. That cannot list solutions,
 * so a puzzle under @all goes as a line of text.
 */
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"

struct batch {
	struct entry entries[BATCH_MAX];
	struct sudoku_job jobs[BATCH_MAX];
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

static bool is_job(const struct entry *entry)
{
	return entry->item.kind == SUDOKU_ITEM_PUZZLE && !is_list(entry);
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

static void read_job(struct entry *entry, const struct sudoku_job *job)
{
	struct sudoku_result result;
	char line[SUDOKU_ANSWER_MAX];

	if (job->status == SUDOKU_SOLVED && !entry_is_counted(entry)) {
		entry->status = SUDOKU_SOLVED;
		entry->several = job->count > 1;
		sudoku_write_plain(entry->answer, job->solution);
		entry->answer[SUDOKU_CELLS] = '\0';
		return;
	}

	/* Any other answer gets the device's own words. */
	result = (struct sudoku_result){ job->status, job->count, job->guesses };
	if (job->status == SUDOKU_INVALID)
		sudoku_grid_find_clash(job->puzzle, &result.clash);
	line[sudoku_format_result(line, &entry->item, &result) - 1] = '\0';
	read_answer(entry, line);
}

/* One call can take the jobs that have the same mode and limit. Returns the entry after them. */
static struct entry *solve_alike(struct entry *first, struct entry *end, struct sudoku_job *jobs,
				 struct channel *channel)
{
	const struct sudoku_query *query = &first->item.query;
	struct sudoku_job *job = jobs;
	struct entry *entry;

	for (entry = first; entry < end; entry++) {
		const struct sudoku_query *own = &entry->item.query;

		if (!is_job(entry))
			continue;
		if (own->mode != query->mode || own->limit != query->limit)
			break;
		memcpy(job++->puzzle, own->puzzle.cell, SUDOKU_CELLS);
	}
	solve_jobs(channel, query->mode, query->limit, jobs, job - jobs);
	for (job = jobs; first < entry; first++)
		if (is_job(first))
			read_job(first, job++);
	return entry;
}

static void work(void *data, unsigned int nr, struct channel *channel)
{
	struct batch *batch = data;
	struct entry *entry = batch->entries, *end = entry + nr;

	while (entry < end)
		entry = is_job(entry) ? solve_alike(entry, end, batch->jobs, channel) : entry + 1;
	for (entry = batch->entries; style->prepare && entry < end; entry++)
		style->prepare(entry);
}

static void ask_for_list(const struct sudoku_query *query, struct channel *channel)
{
	char line[sizeof("@all=18446744073709551615 ") + SUDOKU_CELLS];
	int len = sprintf(line, "@all=%llu ", query->limit);

	sudoku_write_plain(line + len, query->puzzle.cell);
	line[len + SUDOKU_CELLS] = '\n';
	channel_send(channel, line, len + SUDOKU_CELLS + 1);
}

static const char *receive(struct channel *channel)
{
	return options.local ? local_receive() : channel_receive(channel);
}

/* A list can be of any length, so it is asked for only when it can be printed. */
static void print_list(struct entry *entry, struct channel *channel)
{
	static const char total[] = "total: ";
	const char *line;

	if (options.local)
		local_ask(&entry->item.query);
	else
		ask_for_list(&entry->item.query, channel);
	for (line = receive(channel); isdigit((u8)*line); line = receive(channel)) {
		read_answer(entry, line);
		style->listed(entry);
		entry->listed++;
	}
	read_answer(entry, starts_with(line, total) ? line + strlen(total) : line);
}

void report_entry(const struct entry *entry)
{
	const char *reason = entry->item.reason;

	switch (entry->status) {
	case SUDOKU_SOLVED:
		if (entry_is_counted(entry) && !strcmp(entry->answer, "0"))
			raise_exit_code(EXIT_UNSOLVABLE);
		if (entry->several && !options.quiet)
			report_on(entry, EXIT_SOLVED,
				  "warning: several solutions, of which this is the smallest", "");
		break;
	case SUDOKU_MULTIPLE:
		report_on(entry, EXIT_MULTIPLE, "several solutions", "");
		break;
	case SUDOKU_UNSOLVABLE:
		report_on(entry, EXIT_UNSOLVABLE, "no solution", "");
		break;
	case SUDOKU_GAVE_UP:
		report_on(entry, EXIT_GAVE_UP, "gave up: ", reason);
		break;
	case SUDOKU_INVALID:
		report_on(entry, EXIT_BAD_INPUT, "invalid: ", reason);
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
