// SPDX-License-Identifier: GPL-2.0
/* The why command: what keeps a grid from having one solution. */
#include <string.h>

#include "commands.h"
#include "tools/output/json.h"

static struct sudoku_grid original;	/* of --puzzle, or else empty */

static enum sudoku_status try_digit(struct sudoku_grid grid, int cell, int digit,
				    enum sudoku_mode mode)
{
	grid.cell[cell] = digit;
	return local_solve(grid.cell, mode)->status;
}

static void json_digits(const char *key, u16 digits)
{
	json_open_array(key);
	for_each_bit(digit, digits)
		json_number(NULL, digit + 1);
	json_close_array();
}

static void open_list(const char *key, const char *heading)
{
	if (options.json)
		json_open_array(key);
	else
		puts(heading);
}

static void close_list(void)
{
	if (options.json)
		json_close_array();
}

static void tell_differences(const struct sudoku_grid *grid)
{
	u16 digits[SUDOKU_CELLS] = {};

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		for_each_bit(digit, grid->cell[cell] ? 0 : ALL_NINE & ~digits[cell]) {
			struct sudoku_grid tried = *grid;
			const struct sudoku_result *result;

			tried.cell[cell] = digit + 1;
			result = local_solve(tried.cell, SUDOKU_MODE_ANY);
			for (int i = 0; result->status == SUDOKU_SOLVED && i < SUDOKU_CELLS; i++)
				digits[i] |= BIT(result->solution.cell[i] - 1);
		}
	}
	open_list("differences", "Several solutions, which differ in these cells:");
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (size_of(digits[cell]) < 2)
			continue;
		if (!options.json) {
			printf("  %s can be %s\n", cell_name(cell).text,
			       digit_list(digits[cell], "or").text);
			continue;
		}
		json_open_object(NULL);
		json_string("cell", cell_name(cell).text);
		json_digits("digits", digits[cell]);
		json_close_object();
	}
	close_list();
}

/* The digits that give one solution in a cell's place, and those that give several. */
struct suspect {
	u16 one, several;
};

static void tell_suspect(int cell, int digit, struct suspect suspect)
{
	if (options.json) {
		json_open_object(NULL);
		json_string("cell", cell_name(cell).text);
		json_number("digit", digit);
		json_digits("one", suspect.one);
		json_digits("several", suspect.several);
		json_close_object();
		return;
	}
	printf("  %s is %d:", cell_name(cell).text, digit);
	if (suspect.one)
		printf(" %s would give one solution%s", digit_list(suspect.one, "or").text,
		       suspect.several ? ";" : "");
	if (suspect.several)
		printf(" %s would give several", digit_list(suspect.several, "or").text);
	putchar('\n');
}

static void tell_suspects(const struct sudoku_grid *grid, const char *clash)
{
	struct suspect suspects[SUDOKU_CELLS] = {};
	bool found = false;

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (!grid->cell[cell] || original.cell[cell] ||
		    try_digit(*grid, cell, 0, SUDOKU_MODE_ANY) != SUDOKU_SOLVED)
			continue;
		found = true;
		for (int digit = 0; digit < SUDOKU_DIGITS; digit++) {
			enum sudoku_status status = try_digit(*grid, cell, digit + 1,
							      SUDOKU_MODE_UNIQUE);

			suspects[cell].one |= (status == SUDOKU_SOLVED) << digit;
			suspects[cell].several |= (status == SUDOKU_MULTIPLE) << digit;
		}
	}
	if (!options.json)
		printf("No solution%s%s. ", *clash ? ": " : "", clash);
	open_list("suspects", found ? "Any one of these may be the typo:" :
				      "No one change mends it, so at least two digits are wrong.");
	for (int likely = 1; likely >= 0; likely--)
		for (int cell = 0; cell < SUDOKU_CELLS; cell++)
			if ((suspects[cell].one | suspects[cell].several) &&
			    !!suspects[cell].one == likely)
				tell_suspect(cell, grid->cell[cell], suspects[cell]);
	close_list();
}

/* It does not tell the right digits, which the player may still want to find. */
static void tell_wrong_entries(const struct sudoku_grid *grid, cells_t wrong)
{
	open_list("wrong", any(wrong) ? "These entries are wrong:" :
			   memchr(grid->cell, 0, SUDOKU_CELLS) ? "No entry is wrong." :
								 "The grid is full, and right.");
	for_each_cell(cell, wrong) {
		if (options.json)
			json_candidate(cell, grid->cell[cell]);
		else if (original.cell[cell])
			printf("  %s is %d, where the puzzle gives %d\n", cell_name(cell).text,
			       grid->cell[cell], original.cell[cell]);
		else
			printf("  %s is not %d\n", cell_name(cell).text, grid->cell[cell]);
	}
	close_list();
}

static void open_answer(const struct entry *entry, enum sudoku_status status)
{
	raise_exit_code(exit_code_of(status));
	if (!options.json)
		return;
	json_open_entry(entry);
	json_string("status", status_name(status));
	if (status == SUDOKU_INVALID)
		json_string("reason", entry->item.reason);
}

static void judge_attempt(const struct entry *entry)
{
	struct sudoku_grid grid = entry->item.query.puzzle;
	cells_t wrong = {};
	bool solvable;

	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		if (!grid.cell[cell])
			grid.cell[cell] = original.cell[cell];
		else if (original.cell[cell] ? grid.cell[cell] != original.cell[cell] :
			 try_digit(original, cell, grid.cell[cell],
				   SUDOKU_MODE_ANY) != SUDOKU_SOLVED)
			wrong |= geometry.only[cell];
	}
	solvable = !any(wrong) && local_solve(grid.cell, SUDOKU_MODE_ANY)->status == SUDOKU_SOLVED;
	open_answer(entry, solvable ? SUDOKU_SOLVED : SUDOKU_UNSOLVABLE);
	/* If the puzzle has several solutions, entries can be wrong only together. */
	if (solvable || any(wrong))
		tell_wrong_entries(&grid, wrong);
	else
		tell_suspects(&grid, "");
}

static void judge_puzzle(const struct entry *entry)
{
	open_answer(entry, entry->status);
	if (entry->status == SUDOKU_MULTIPLE)
		tell_differences(&entry->item.query.puzzle);
	else if (entry->status != SUDOKU_SOLVED)
		tell_suspects(&entry->item.query.puzzle, entry->item.reason);
	else if (!options.json)
		puts("One solution: nothing is wrong.");
}

static void print_answer(const struct entry *entry)
{
	static bool started;

	if (started && !options.json)
		putchar('\n');
	started = true;
	if (entry->item.kind != SUDOKU_ITEM_PUZZLE || entry->status == SUDOKU_GAVE_UP) {
		print_failure(entry);
		report_entry(entry);
		return;
	}
	if (options.original)
		judge_attempt(entry);
	else
		judge_puzzle(entry);
	if (options.json)
		json_close_line();
}

static void read_original(void)
{
	static struct entry entry;

	input_open((const char * const []){ options.original, NULL }, false);
	input_take(&entry, 1);
	if (entry.item.kind != SUDOKU_ITEM_PUZZLE)
		die(EXIT_BAD_INPUT, "--puzzle: %s: %s", entry.source, entry.item.reason);
	original = entry.item.query.puzzle;
	if (input_take(&entry, 1))
		die(EXIT_BAD_INPUT, "--puzzle: %s must hold just one puzzle", entry.source);
	if (local_solve(original.cell, SUDOKU_MODE_ANY)->status != SUDOKU_SOLVED)
		die(EXIT_BAD_INPUT, "--puzzle: it has no solution itself; ask why of it alone");
}

void why(void)
{
	static const struct style style = { .answer = print_answer, .reports_itself = true };

	if (options.original)
		read_original();
	solve_with(&style);
}
