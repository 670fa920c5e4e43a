// SPDX-License-Identifier: GPL-2.0
/* The hint and explain commands. */
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "tools/output/json.h"

/* A step, with its reason. */
struct told {
	struct step step;
	char *text;
	struct told *next;
};

static struct told *find_step(const struct board *board)
{
	struct told *told = xcalloc(1, sizeof(*told));
	size_t len;
	FILE *stream = open_memstream(&told->text, &len);
	bool found = stream && human_find_step(board, &told->step, stream);

	if (!stream || fclose(stream))
		die(EXIT_SYSTEM, "out of memory");
	if (found)
		return told;
	free(told->text);
	free(told);
	return NULL;
}

static bool has_solution(const struct entry *entry)
{
	return entry->status == SUDOKU_SOLVED || entry->status == SUDOKU_MULTIPLE;
}

/*
 * A grid has no pencil marks, so a player could not bring back a step that only removes
 * candidates, and would get the same hint for ever. So a hint goes on until a digit is placed.
 */
static bool ends_hint(const struct step *step)
{
	return options.command == COMMAND_HINT && (step->cell >= 0 || options.level < HINT_LEVELS);
}

/* This is the slow part, so it is apart from the printing, and any thread can do it. */
static void find_steps(struct entry *entry)
{
	struct told **last = &entry->steps;
	struct board board;

	if (!has_solution(entry))
		return;
	board_load(&board, &entry->item.query.puzzle, entry->status == SUDOKU_SOLVED);
	while ((*last = find_step(&board)) && !ends_hint(&(*last)->step)) {
		human_take_step(&board, &(*last)->step);
		last = &(*last)->next;
	}
}

static void free_steps(struct told *told)
{
	for (struct told *next; told; told = next) {
		next = told->next;
		free(told->text);
		free(told);
	}
}

void json_candidate(int cell, int digit)
{
	json_open_object(NULL);
	json_string("cell", cell_name(cell).text);
	json_number("digit", digit);
	json_close_object();
}

/* A chain has many lines. In JSON they are one paragraph. */
static const char *as_paragraph(char *text)
{
	char *to = text;

	for (const char *from = text; *from;) {
		size_t gap = *from == '\n' ? strspn(from, "\n ") : 0;

		*to++ = gap ? ' ' : *from;
		from += gap ?: 1;
	}
	*to = '\0';
	return text;
}

static void json_step_members(const struct told *told)
{
	const struct step *step = &told->step;

	json_string("technique", step->name);
	json_numeral("rating", rating_numeral(step->rating).text, 3);
	json_string("text", as_paragraph(told->text));
	json_open_array("place");
	if (step->cell >= 0)
		json_candidate(step->cell, step->digit + 1);
	json_close_array();
	json_open_array("eliminate");
	for (int digit = 0; digit < SUDOKU_DIGITS; digit++)
		for_each_cell(cell, step->removed[digit])
			json_candidate(cell, digit + 1);
	json_close_array();
}

static void print_step(const struct told *told)
{
	const struct step *step = &told->step;

	if (options.json) {
		json_open_object(NULL);
		json_step_members(told);
		json_close_object();
	} else {
		printf("%c%s (%s): %s\n", toupper(*step->name), step->name + 1,
		       rating_numeral(step->rating).text, told->text);
	}
}

/* The cells that a hint of level 1 points to. */
static cells_t area_of(const struct step *step)
{
	return step->unit >= 0 ? geometry.cells_in[step->unit] : step->pattern;
}

/* Below the last level, a hint tells neither a digit to place nor one to remove. */
static void print_pointer(const struct board *board, const struct step *step)
{
	struct words where = step->unit >= 0 ? unit_name(step->unit) :
					       cell_list(step->pattern, "and");
	struct picture picture = { .pattern = area_of(step) };
	char text[3 * sizeof(where.text)];
	int len = sprintf(text, "Look at %s.", where.text);

	if (options.level == 2 && step->cell >= 0) {
		picture.targets = geometry.only[step->cell];
		sprintf(text + len, " The technique \"%s\" fills %s.", step->name,
			cell_name(step->cell).text);
	} else if (options.level == 2) {
		picture.targets = step_losers(step);
		picture.pencil = picture.pattern | picture.targets;
		sprintf(text + len, " The technique \"%s\" removes candidates from %s.", step->name,
			cell_list(picture.targets, "and").text);
	}

	if (options.json) {
		if (options.level == 2)
			json_string("technique", step->name);
		json_string("text", text);
		return;
	}
	if (isatty(STDOUT_FILENO))
		draw_board(board, &picture);
	puts(text);
}

static void draw_step(const struct board *board, const struct step *step)
{
	struct picture picture = { .removed = step->removed };

	picture.pattern = any(step->pattern) ? step->pattern : area_of(step);
	picture.targets = step->cell >= 0 ? geometry.only[step->cell] : step_losers(step);
	if (step_needs_marks(step))
		picture.pencil = step->pattern | picture.targets;
	draw_board(board, &picture);
}

static bool print_steps(struct board *board, const struct told *told)
{
	for (; told; told = told->next) {
		if (options.command == COMMAND_HINT && !options.json && isatty(STDOUT_FILENO))
			draw_step(board, &told->step);
		print_step(told);
		human_take_step(board, &told->step);
		if (ends_hint(&told->step))
			return true;
	}
	return !board->left;
}

/* Returns false if no step is left, and the grid is not full. */
static bool tell(struct board *board, const struct told *first)
{
	bool done;

	if (first && options.level < HINT_LEVELS) {
		print_pointer(board, &first->step);
		return true;
	}
	if (options.json && first && options.command == COMMAND_HINT)
		json_step_members(first);
	if (options.json)
		json_open_array("steps");
	if (!board->left && !options.json)
		puts("The grid is full.");
	done = print_steps(board, first);
	if (options.json)
		json_close_array();
	return done;
}

static void print_answer(const struct entry *entry)
{
	static bool started;
	bool unique = entry->status == SUDOKU_SOLVED, done;
	struct board board;

	if (started && !options.json)
		putchar('\n');
	started = true;
	if (!has_solution(entry)) {
		print_failure(entry);
		report_entry(entry);
		if (entry->item.kind == SUDOKU_ITEM_PUZZLE && !options.quiet)
			report(EXIT_SOLVED, "'sudokuctl why' can find the wrong digit");
		return;
	}

	if (options.json) {
		json_open_entry(entry);
		json_status(entry);
	}
	board_load(&board, &entry->item.query.puzzle, unique);
	done = tell(&board, entry->steps);
	free_steps(entry->steps);
	if (options.json)
		json_close_line();

	if (!done && unique) {
		report_on(entry, EXIT_GAVE_UP, "gave up: ", "no chain is short enough");
	} else if (!done) {
		if (!options.json)
			print_failure(entry);
		report_entry(entry);
	} else if (!unique && !options.quiet) {
		report_on(entry, EXIT_SOLVED,
			  "warning: several solutions, for all of which this holds", "");
	}
}

void explain(void)
{
	static const struct style style = {
		.prepare = find_steps,
		.answer = print_answer,
		.reports_itself = true,
	};

	solve_with(&style);
}
