// SPDX-License-Identifier: GPL-2.0
/*
 * Pairs puzzles with their stored solutions.
 *
 * Each grid or fault is a find, and waits in one queue, so that entries keep the
 * order of the input. When a scope closes with both puzzles and solutions, they are
 * paired in order. If it has only one kind, they pass to the scope around it.
 * Only verify needs a puzzle to wait for its solution.
 */
#include <ctype.h>

#include "adapters.h"

struct find {
	enum { PUZZLE, SOLUTION, UNDECIDED, USED } kind;
	bool done;
	struct sudoku_grid grid;
	u8 layout;
	struct sudoku_settings settings;
	u64 line;
	char *fault;		/* if set, there is no grid */
	struct row *row;	/* for verify, once it has an id or a solution */
};

/* Finds are numbered from the start of all input. Those from @head on are waiting. */
static struct find *queue;
static u64 base, head, room;
u64 finds_so_far;

static struct sudoku_grid last_puzzle;
struct sudoku_settings input_settings;

static struct find *find_at(u64 number)
{
	return &queue[number - base];
}

static struct find *first_find(const struct scope *scope)
{
	return find_at(max(scope->first, head));
}

#define for_each_find(scope) \
	for (struct find *find = first_find(scope); find < find_at(finds_so_far); find++)

static struct find *new_find(void)
{
	if (finds_so_far - base == room) {
		struct find *old = queue;

		room = 2 * (finds_so_far - head) + 64;
		queue = xcalloc(room, sizeof(*queue));
		if (old)
			memcpy(queue, old + (head - base), (finds_so_far - head) * sizeof(*queue));
		free(old);
		base = head;
	}
	return find_at(finds_so_far++);
}

void scope_open(struct scope *scope)
{
	memset(scope, 0, offsetof(struct scope, excuse));
	scope->first = finds_so_far;
}

static void count_puzzle(struct scope *scope, struct find *find)
{
	find->kind = PUZZLE;
	find->done = options.command != COMMAND_VERIFY;
	scope->puzzles++;
	scope->all_puzzles++;
}

static char *copy_of(const char *text)
{
	return strcpy(xcalloc(strlen(text) + 1, 1), text);
}

/* A full grid; or a nearly full one that agrees with the last puzzle, and is not that. */
bool is_like_solution(const struct sudoku_grid *grid)
{
	unsigned int givens = sudoku_grid_givens(grid);

	if (givens == SUDOKU_CELLS || givens <= SUDOKU_CELLS - 9)
		return givens == SUDOKU_CELLS;
	for (int i = 0; i < SUDOKU_CELLS; i++)
		if (grid->cell[i] && last_puzzle.cell[i] && grid->cell[i] != last_puzzle.cell[i])
			return false;
	return givens > sudoku_grid_givens(&last_puzzle) && sudoku_grid_givens(&last_puzzle);
}

/* Adds a grid or a fault. A full grid is a puzzle only by name, and only if there is no other. */
void scope_add(struct scope *scope, const struct sudoku_item *item, enum role role)
{
	const struct sudoku_grid *grid = &item->query.puzzle;
	bool bad = item->kind == SUDOKU_ITEM_INVALID;
	bool by_name = role == ROLE_PUZZLE && !scope->has_blanks;
	bool is_puzzle = role != ROLE_SOLUTION && (bad || by_name || !is_like_solution(grid));
	struct find *find;

	/* One record may have its puzzle in two spellings. */
	if (is_puzzle && !bad && scope->is_record && scope->has_blanks &&
	    !memcmp(grid, &last_puzzle, sizeof(*grid)))
		return;
	find = new_find();
	*find = (struct find){ SOLUTION, false, *grid, item->layout, input_settings, item->line,
			       bad ? copy_of(item->reason) : NULL };
	if (is_puzzle) {
		count_puzzle(scope, find);
		scope->has_blanks |= !bad && !sudoku_grid_is_full(grid);
		last_puzzle = bad ? last_puzzle : *grid;
		return;
	}
	scope->solutions++;
	if (role != ROLE_SOLUTION && role != ROLE_IF_FULL && options.command != COMMAND_VERIFY) {
		find->kind = UNDECIDED;
		scope->undecided++;
	}
}

void scope_refuse(struct scope *scope, enum role role, u64 line, const char *fmt, ...)
{
	struct sudoku_item item = { .kind = SUDOKU_ITEM_INVALID, .line = line };
	va_list args;

	va_start(args, fmt);
	vsnprintf(item.reason, sizeof(item.reason), fmt, args);
	va_end(args);
	/* A reason may quote the input, which must not steer a terminal. */
	for (char *c = item.reason; *c; c++)
		*c = isascii(*c) && isprint(*c) ? *c : '?';
	scope_add(scope, &item, role);
}

/* Moves the last @count finds ahead of those from number @before on. */
void move_last_finds(u64 count, u64 before)
{
	struct find *place = find_at(max(before, head)), *last = find_at(finds_so_far - count);
	struct find *moved = memcpy(xcalloc(count, sizeof(*last)), last, count * sizeof(*last));

	memmove(place + count, place, (last - place) * sizeof(*last));
	memcpy(place, moved, count * sizeof(*last));
	free(moved);
}

static struct row *row_of(struct find *find)
{
	if (!find->row)
		find->row = xcalloc(1, sizeof(*find->row));
	return find->row;
}

/* A record gets one answer even if it has no puzzle. */
void scope_need_puzzle(struct scope *scope, u64 line)
{
	if (!scope->all_puzzles)
		scope_refuse(scope, ROLE_PUZZLE, scope->excuse_line ?: line, "%s",
			     scope->excuse_line ? scope->excuse : "the record has no puzzle");
}

static bool solves(const struct sudoku_grid *grid, const struct find *puzzle)
{
	struct sudoku_clash clash;

	return sudoku_grid_is_full(grid) && sudoku_grid_solves(grid, &puzzle->grid) &&
	       !sudoku_grid_find_clash(grid->cell, &clash);
}

/* Of several stored solutions, the row keeps the first that is wrong. */
static void attach(struct find *puzzle, const struct find *solution)
{
	struct row *row = row_of(puzzle);

	if (row->nr_stored++ && (row->damage[0] || !solves(&row->solution, puzzle)))
		return;
	row->solution = solution->grid;
	strcpy(row->damage, solution->fault ?: "");
}

static struct find *next_puzzle(struct scope *scope, struct find *find)
{
	do {
		find = find && find + 1 < find_at(finds_so_far) ? find + 1 : first_find(scope);
	} while (find->kind != PUZZLE || find->done);
	return find;
}

/* Each puzzle gets a solution in turn, and there may be several rounds. */
static void pair(struct scope *scope)
{
	u64 left = scope->solutions - (scope->solutions > scope->puzzles ?
				       scope->solutions % scope->puzzles : 0);
	u64 lacking = scope->puzzles - min(left, scope->puzzles);
	struct find *puzzle = NULL;

	for_each_find(scope) {
		if (find->kind == PUZZLE || find->kind == USED || !left)
			continue;
		if (options.command == COMMAND_VERIFY) {
			/* If solutions are too few, skip the puzzles that lack one. */
			for (puzzle = next_puzzle(scope, puzzle);
			     lacking && !solves(&find->grid, puzzle); lacking--)
				puzzle = next_puzzle(scope, puzzle);
			attach(puzzle, find);
		}
		find->kind = USED;
		left--;
	}
}

/* Takes back what is still waiting of a scope that has turned out to be broken. */
void scope_abandon(struct scope *scope)
{
	for_each_find(scope) {
		find->kind = USED;
		find->done = true;
	}
	scope_open(scope);
}

static void make_puzzles_of_undecided(struct scope *scope)
{
	for_each_find(scope)
		if (find->kind == UNDECIDED)
			count_puzzle(scope, find);
	scope->solutions -= scope->undecided;
	scope->undecided = 0;
}

static void settle(struct scope *scope)
{
	if (scope->puzzles && scope->solutions)
		pair(scope);
	for_each_find(scope) {
		if (find->kind == SOLUTION || find->kind == UNDECIDED) {
			free(find->fault);
			find->fault = copy_of(SUDOKU_ORPHAN.reason);
			find->kind = PUZZLE;
		}
		find->done = true;
	}
}

/* With no @parent, nothing is left waiting. @scope is then empty, and can be used again. */
void scope_close(struct scope *scope, struct scope *parent)
{
	/* Full grids that do not match the puzzles in number are puzzles too, as for the device. */
	if (scope->undecided && (scope->puzzles ? scope->solutions % scope->puzzles : !parent))
		make_puzzles_of_undecided(scope);
	if (scope->id_rank && scope->all_puzzles == 1)
		for_each_find(scope)
			if (find->kind == PUZZLE && !row_of(find)->id.exists)
				find->row->id = scope->id;

	if (!parent || (scope->puzzles && scope->solutions)) {
		settle(scope);
	} else {
		parent->puzzles += scope->puzzles;
		parent->solutions += scope->solutions;
		parent->undecided += scope->undecided;
	}
	if (parent)
		parent->all_puzzles += scope->all_puzzles;
	scope_open(scope);
}

static void deliver(const struct find *find)
{
	struct entry *entry = input_new_entry();
	struct sudoku_item *item = &entry->item;

	item->kind = find->fault ? SUDOKU_ITEM_INVALID : SUDOKU_ITEM_PUZZLE;
	item->line = find->line;
	item->layout = find->layout;
	item->query.puzzle = find->grid;
	sudoku_apply_settings(item, &find->settings);
	strcpy(item->reason, find->fault ?: "");
	if (options.command == COMMAND_VERIFY)
		entry->row = find->row ? *find->row : (struct row){};
}

/* Makes entries of the finds at the start of the queue that wait for nothing. */
void deliver_finds(void)
{
	for (; head < finds_so_far && find_at(head)->done; head++) {
		struct find *find = find_at(head);

		if (find->kind == PUZZLE)
			deliver(find);
		free(find->fault);
		free(find->row);
	}
}
