// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the grids among JSON values, at any depth. Each object and list is a scope.
 * A list of cells is written out as text, with a line for each inner list.
 *
 * Once an element of a list has a puzzle by name, each element of that list is a
 * record, and gets an answer even if it has no grid.
 */
#include <yajl/yajl_parse.h>

#include "adapters.h"

#define DEPTH_MAX	64

/* An open object or list. Level 0 is the file, a list of its values. */
struct level {
	struct scope scope;
	bool is_object;
	u64 line;
	struct name name;		/* of the value that comes next */
	struct name own_name;
	bool in_solution;		/* a key further out names a solution */
	bool by_number;			/* the key is a number, as in a data frame's column */
	bool has_named;			/* a puzzle or a solution by name */
	bool has_records;
	u64 empty, first_empty;		/* elements with no grid, before it had records */

	size_t text;			/* where its cells start in @cells */
	unsigned int cells, others;	/* values that are cells, and that are not */
	bool has_rows;
};

static struct level levels[DEPTH_MAX], *top;
static yajl_handle parser;
static u64 line;
static u8 cells[1 << 16];
static size_t cells_len;

static bool is_list(const struct level *level)
{
	return !level->is_object || level->by_number;
}

static void add_cells(span_t text, char after)
{
	if (cells_len + span_len(text) < sizeof(cells)) {
		memcpy(cells + cells_len, text.start, span_len(text));
		cells_len += span_len(text);
		cells[cells_len++] = after;
	} else {
		top->others = UINT_MAX / 8;
	}
}

/* An element of the top list has ended. Its finds, if any, start at number @first. */
static void end_element(u64 first, bool named, u64 start_line)
{
	enum role role = top->name.role == ROLE_SOLUTION ? ROLE_SOLUTION : ROLE_PUZZLE;
	bool found = finds_so_far > first;

	top->has_records |= found && named;
	if (!found && !top->empty++)
		top->first_empty = start_line;
	for (u64 i = 0; top->has_records && i < top->empty; i++)
		scope_refuse(&top->scope, role, top->first_empty, "the record has no %s",
			     role == ROLE_PUZZLE ? "puzzle" : "solution");
	if (top->has_records && found && top->empty)
		move_last_finds(top->empty, first);
	if (top->has_records || found)
		top->empty = 0;
	if (top == levels)
		scope_close(&top->scope, NULL);
	deliver_finds();
}

static void read_value(span_t text, u64 first_line, bool is_number)
{
	struct field field = { &top->scope, top->name, first_line, first_line == line, is_number };
	bool named = top->name.role == ROLE_PUZZLE || top->name.role == ROLE_SOLUTION;
	u64 first = finds_so_far;

	if (top->in_solution && field.name.role <= ROLE_PUZZLE)
		field.name = (struct name){ ROLE_IF_FULL };
	field.name.exact &= !is_list(top);
	top->has_named |= field_read(field, text) && named;
	if (is_list(top))
		end_element(first, named && (top->is_object || top[-1].is_object), first_line);
}

static int value(span_t text, bool is_number)
{
	size_t len = span_len(text);
	static struct reading reading;
	bool is_cell, is_row = false;

	if (top->is_object || len >= GRID_LIKE)
		read_value(text, line, is_number);
	if (len >= GRID_LIKE)
		return 1;
	if (!span_len(span_skip(text, CLASS_SPACE)) || span_starts_with(text, "null"))
		text = span_of("?");
	is_cell = span_len(text) == 1 ||
		  (is_number && (text.start[1] == '.' ? len == 3 : !memcmp(text.start, "-1", 2)));
	if (!is_cell && !is_number && len >= SUDOKU_DIGITS) {
		read_line(&reading, &(struct line){ text });
		is_row = reading.judged.kind == SUDOKU_LINE_ROW;
	}
	if (top->is_object && !is_row)
		return 1;
	top->cells += is_cell + SUDOKU_DIGITS * is_row;
	top->others += !is_cell && !is_row;
	top->has_rows |= is_row;
	add_cells(text, is_number || len < 5 ? ' ' : '\n');
	if (!top->is_object)
		end_element(finds_so_far, false, line);
	return 1;
}

static int on_null(void *unused)
{
	return value(span_of("null"), false);
}

static int on_boolean(void *unused, int truth)
{
	return value(span_of(truth ? "true" : "false"), false);
}

static int on_number(void *unused, const char *text, size_t len)
{
	return value((span_t){ (const u8 *)text, (const u8 *)text + len }, true);
}

static int on_string(void *unused, const u8 *text, size_t len)
{
	return value((span_t){ text, text + len }, false);
}

static int on_key(void *unused, const u8 *text, size_t len)
{
	span_t key = { text, text + len };

	if (len >= GRID_LIKE)
		field_read((struct field){ &top->scope, {}, line, true }, key);
	top->by_number = len < 20 && span_count(key, CLASS_DIGIT) == len && top->own_name.role;
	top->scope.is_record = !top->by_number;
	top->name = top->by_number ? top->own_name : name_of(key);
	return 1;
}

static int open_level(bool is_object)
{
	struct level *outer = top;

	if (top == &levels[DEPTH_MAX - 1])
		return 0;
	*++top = (struct level){ .is_object = is_object, .line = line, .name = outer->name,
				 .own_name = outer->name, .text = cells_len };
	top->in_solution = outer->in_solution || (is_object && outer->name.role == ROLE_SOLUTION);
	scope_open(&top->scope);
	top->scope.is_record = is_object;
	top->scope.has_blanks = is_object && !is_list(outer) && outer->scope.has_blanks;
	return 1;
}

static int on_open_object(void *unused)
{
	return open_level(true);
}

static int on_open_list(void *unused)
{
	return open_level(false);
}

/* An object may be a record, or a part of one. */
static void close_object(struct level *closed)
{
	struct scope *scope = &closed->scope;
	bool is_record = is_list(top) && !closed->in_solution;

	if (scope->excuse_line ? is_record || scope->solutions :
				 is_record && closed->has_named && scope->solutions)
		scope_need_puzzle(scope, closed->line);
	if (!is_list(top) && scope->excuse_line && !top->scope.excuse_line) {
		top->scope.excuse_line = scope->excuse_line;
		strcpy(top->scope.excuse, scope->excuse);
	}
	top->has_named |= closed->has_named;
}

/* What has closed is a grid; or a row, whose text stays for the level around it; or neither. */
static int on_close(void *unused)
{
	struct level *closed = top--;
	span_t text = { cells + closed->text, cells + cells_len };
	unsigned int values = closed->cells + closed->others;
	u64 first = closed->scope.first;
	bool is_grid = closed->cells >= GRID_LIKE && closed->cells > 4 * closed->others &&
		       (closed->has_rows || values <= 100);
	bool is_row = values >= 7 && values <= 11 && closed->cells > closed->others;
	bool is_named = !is_list(top) && top->name.exact && top->name.role != ROLE_ID;

	if (is_row && !is_named && top > levels) {
		top->cells += closed->cells;
		top->others += closed->others;
		top->has_rows = true;
		add_cells(span_of(""), '\n');
	} else {
		top->others += top->is_object ? 0 : values;
		if (top->is_object || top == levels || is_grid || finds_so_far > first)
			cells_len = closed->text;
		else
			add_cells(span_of(""), '\n');
	}
	if (finds_so_far == first && (is_grid || (is_named && !closed->scope.excuse_line))) {
		read_value(span_len(text) || !closed->is_object ? text : span_of("{...}"),
			   closed->line, false);
		return 1;
	}
	if (closed->is_object)
		close_object(closed);
	else	/* such as a chat, whose one puzzle the record may have again */
		top->scope.has_blanks |= top->is_object && closed->scope.all_puzzles == 1;
	scope_close(&closed->scope, &top->scope);
	if (is_list(top))
		end_element(first, closed->is_object && closed->has_named, closed->line);
	return 1;
}

static void restart(void)
{
	static const yajl_callbacks callbacks = {
		on_null, on_boolean, NULL, NULL, on_number, on_string,
		on_open_object, on_key, on_close, on_open_list, on_close,
	};

	if (parser)
		yajl_free(parser);
	parser = yajl_alloc(&callbacks, NULL, NULL);
	yajl_config(parser, yajl_allow_multiple_values, 1);
	yajl_config(parser, yajl_dont_validate_strings, 1);
	top = levels;
	cells_len = 0;
}

void values_begin_source(void)
{
	levels[0] = (struct level){};
	restart();
}

bool values_are_records(void)
{
	return levels[0].has_records;
}

/* Returns NULL; or what is wrong, and then @used is how far it got. */
const char *values_parse(span_t text, u64 number, size_t *used)
{
	static char fault[SUDOKU_REASON_MAX];
	u8 *message;

	if (top == levels)
		scope_open(&top->scope);
	line = number;
	if (yajl_parse(parser, text.start, span_len(text)) == yajl_status_ok)
		return NULL;
	if (top == &levels[DEPTH_MAX - 1])
		return "it is nested too deeply";
	*used = yajl_get_bytes_consumed(parser);
	message = yajl_get_error(parser, 0, NULL, 0);
	if (sscanf((char *)message, "%*[^:]: %70[^.\n]", fault) != 1)
		strcpy(fault, "it cannot be parsed");
	yajl_free_error(parser, message);
	return fault;
}

/* The record with the fault gets that as its one answer. The records before it stand. */
void values_fail(u64 number, const char *fault, bool more_is_lost)
{
	while (top > levels && top[-1].is_object && top->is_object)
		top--;
	if (top->is_object && top->scope.all_puzzles <= 1)
		scope_abandon(&top->scope);
	for (; top > levels; top--)
		scope_close(&top->scope, &top[-1].scope);
	scope_close(&top->scope, NULL);
	scope_refuse(&top->scope, ROLE_PUZZLE, number, "bad JSON%s: %s",
		     more_is_lost ? ", and the rest of the line is not read" : "", fault);
	scope_close(&top->scope, NULL);
	deliver_finds();
	restart();
}
