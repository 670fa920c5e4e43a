// SPDX-License-Identifier: GPL-2.0
/* The verify command: what is wrong in a data set. */
#include <string.h>

#include "commands.h"
#include "tools/output/json.h"

enum { WRONG_SOLUTION = SUDOKU_INVALID + 1, DUPLICATE, VERDICTS };

static u64 totals[VERDICTS], records, compared;

static const char *verdict_name(int verdict)
{
	return verdict == DUPLICATE ? "duplicate" :
	       verdict == WRONG_SOLUTION ? "wrong-solution" : status_name(verdict);
}

static bool stores_wrong_solution(const struct entry *entry, char *cause)
{
	const struct row *row = &entry->row;
	char stored[SUDOKU_CELLS];
	int cell = 0;

	if (!row->nr_stored)
		return false;
	compared += row->nr_stored;
	if (*row->damage)
		return sprintf(cause, "%s%s",
			       strstr(row->damage, "solution") ? "" : "in the solution, ",
			       row->damage);
	sudoku_write_plain(stored, row->solution.cell);
	if (!memcmp(stored, entry->answer, SUDOKU_CELLS))
		return false;
	while (stored[cell] == entry->answer[cell])
		cell++;
	return sprintf(cause, "the stored solution has %c in %s, where %c belongs", stored[cell],
		       cell_name(cell).text, entry->answer[cell]);
}

/* A record with several faults gets the first of them. */
static int judge(const struct entry *entry, char *cause)
{
	const struct place *first = NULL;

	if (entry->item.kind == SUDOKU_ITEM_PUZZLE)
		first = seen_before(&entry->item.query.puzzle,
				    (struct place){ entry->source, entry->item.line });
	if (entry->status != SUDOKU_SOLVED) {
		strcpy(cause, entry->status == SUDOKU_MULTIPLE ? "several solutions" :
			      entry->status == SUDOKU_UNSOLVABLE ? "no solution" :
			      entry->item.reason);
		return entry->status;
	}
	if (stores_wrong_solution(entry, cause))
		return WRONG_SOLUTION;
	if (sudoku_grid_is_full(&entry->item.query.puzzle)) {
		strcpy(cause, "the puzzle has no blank: it is its own solution");
		return SUDOKU_INVALID;
	}
	if (!first)
		return SUDOKU_SOLVED;
	cause += sprintf(cause, "the same puzzle as line %llu", first->line);
	if (first->source != entry->source)
		sprintf(cause, " of %.*s", PATH_MAX, first->source);
	return DUPLICATE;
}

static void print_json(const struct entry *entry, int verdict, const char *cause)
{
	const struct row *row = &entry->row;

	json_open_line();
	json_string("file", entry->source);
	json_number("line", entry->item.line);
	if (!row->id.exists)
		json_null("id");
	else if (row->id.is_number)
		json_numeral("id", row->id.text, strlen(row->id.text));
	else
		json_string("id", row->id.text);
	json_string("status", verdict_name(verdict));
	if (verdict != SUDOKU_SOLVED)
		json_string("reason", cause);
	json_close_line();
}

/* An id is a stranger's text, which must not steer a terminal or start a line. */
static void print_id(const u8 *id)
{
	fputs("id ", stdout);
	for (; *id; id++) {
		if (*id == 0xc2 && id[1] >= 0x80 && id[1] < 0xa0)
			printf("\\x%02x", *++id);
		else
			printf(*id < ' ' || *id == 0x7f ? "\\x%02x" : "%c", *id);
	}
	fputs(": ", stdout);
}

static void print_record(const struct entry *entry)
{
	char cause[PATH_MAX + 2 * SUDOKU_REASON_MAX];
	int verdict = judge(entry, cause);

	totals[verdict]++;
	records++;
	raise_exit_code(verdict > SUDOKU_INVALID ? EXIT_BAD_INPUT : exit_code_of(verdict));

	if (options.json) {
		print_json(entry, verdict, cause);
	} else if (verdict != SUDOKU_SOLVED) {
		printf("%s:%llu: ", entry->source, entry->item.line);
		if (entry->row.id.exists)
			print_id((const u8 *)entry->row.id.text);
		printf("%s: %s\n", verdict_name(verdict), cause);
	}
}

static void print_summary(FILE *to)
{
	const char *lead = " (";

	fprintf(to, "%llu record%s: %llu good, %llu bad", records, records == 1 ? "" : "s",
		totals[SUDOKU_SOLVED], records - totals[SUDOKU_SOLVED]);
	for (int verdict = SUDOKU_SOLVED + 1; verdict < VERDICTS; verdict++) {
		if (!totals[verdict])
			continue;
		fprintf(to, "%s%llu %s", lead, totals[verdict], verdict_name(verdict));
		lead = ", ";
	}
	fprintf(to, "%s; %llu stored solution%s checked\n", *lead == ',' ? ")" : "", compared,
		compared == 1 ? "" : "s");
}

void verify(void)
{
	static const struct style style = { .answer = print_record, .reports_itself = true };

	solve_with(&style);
	flockfile(stdout);
	progress_hide();
	flush_output();
	if (!options.json || !options.quiet)
		print_summary(options.json ? stderr : stdout);
	funlockfile(stdout);
}
