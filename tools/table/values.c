// SPDX-License-Identifier: GPL-2.0
/*
 * JSON values to records.
 *
 * A record is an object that has the puzzle's key, or anything else in the same list.
 * A field is a member whose value has no object in it. An array is written out again,
 * on as many lines as it had, for the module's reader.
 */
#include <string.h>

#include "values.h"

/* An open object or array. Level 0 is the text itself, a list of its values. */
struct level {
	bool is_object;
	bool has_records;	/* further down */
	u64 number;		/* in the order in which they open */
	char key[NAME_MAX_LEN + 1];
	struct record record;
};

struct walk walk;

static struct {
	struct level levels[DEPTH_MAX], *top;
	u64 opened;
	u64 list;		/* the number of the level that holds the records */
	int depth;		/* of those, or 0 until one is known */
	bool depth_is_sure;

	struct level *owner;	/* the object whose member is being collected, or NULL */
	struct field field;
	int elements;		/* that the member has had */
	int cells;		/* the values in the latest of them */
	bool listing;		/* it is a list of puzzles */
} json;

static bool is_puzzle_key(const char *key)
{
	return walk.surveying ? names_puzzle(key) : role_of(key) == ROLE_PUZZLE;
}

/* "solution": {"grid": ...} */
static bool within_solution(const struct level *level)
{
	while (--level > json.levels)
		if (level->is_object && is_solution_name(level->key))
			return true;
	return false;
}

static void end_field(struct level *object)
{
	json.field.last_line = walk.line;
	if (within_solution(object))
		return;
	if (walk.surveying)
		survey_field(object->key, &json.field);
	record_set(&object->record, role_of(object->key), &json.field);
}

static void emit(struct record *record)
{
	for (struct level *level = json.top; level >= json.levels; level--)
		level->has_records = true;
	if (!walk.surveying)
		record_emit(record);
}

static bool in_list_of_records(void)
{
	return json.depth && json.top->number == json.list;
}

/* A puzzle with no other fields, which its line of 0 tells. */
static void emit_bare(const char *key, const char *text, size_t len)
{
	static struct record record;
	struct field *field = &record.fields[ROLE_PUZZLE];

	record_begin(&record, 0);
	record.has[ROLE_PUZZLE] = true;
	field_begin(field, walk.line);
	field_add(field, text, len);
	if (walk.surveying && key)
		survey_field(key, field);
	emit(&record);
}

/* "puzzles": [..., ...], which shows only at the first element that is a whole one. */
static void emit_listed(const char *text, size_t len)
{
	while (!json.listing && !walk.surveying && json.elements-- > 0)
		record_fault(json.field.line, "an element of the list is no grid");
	json.listing = true;
	emit_bare(json.owner->key, text, len);
	field_begin(&json.field, walk.line);
}

static void add_token(const char *text, size_t len, const char *quote)
{
	char last = json.field.len && json.field.len <= FIELD_MAX ?
		    json.field.text[json.field.len - 1] : '[';

	if (last != '[' && *text != ']')
		field_add(&json.field, ",", 1);
	if (json.field.last_line != walk.line)
		field_add(&json.field, "\n", 1);
	json.field.last_line = walk.line;
	field_add(&json.field, quote, strlen(quote));
	field_add(&json.field, text, len);
	field_add(&json.field, quote, strlen(quote));
}

/* A data frame by columns: "puzzle": {"0": ..., "1": ...} */
static bool in_column_of_puzzles(void)
{
	const struct level *top = json.top;

	return top[-1].is_object && *top->key && !top->key[strspn(top->key, "0123456789")] &&
	       is_puzzle_key(top[-1].key);
}

void on_value(const char *text, size_t len, enum value_kind kind)
{
	bool is_element = json.owner && json.top == json.owner + 1;

	if (json.top->is_object && in_column_of_puzzles()) {
		emit_bare(json.top[-1].key, text, len);
	} else if (json.top->is_object) {
		field_begin(&json.field, walk.line);
		field_add(&json.field, text, len);
		json.field.is_number = kind == VALUE_NUMBER;
		end_field(json.top);
	} else if (is_element &&
		   (json.listing || (len >= SUDOKU_CELLS && is_puzzle_key(json.owner->key)))) {
		emit_listed(text, len);
	} else if (json.owner) {
		add_token(text, len, kind == VALUE_STRING ? "\"" : "");
		json.elements += is_element && json.elements < SUDOKU_CELLS;
		json.cells++;
	} else if (in_list_of_records()) {
		emit_bare(NULL, text, len);
	}
}

void on_key(const char *text, size_t len)
{
	*(char *)mempcpy(json.top->key, text, min_t(size_t, len, NAME_MAX_LEN)) = '\0';
}

void on_open(bool is_object)
{
	bool is_list = json.depth && json.opened + 1 == json.list;

	if (is_object) {
		json.owner = NULL;
	} else if (json.top->is_object && !is_list) {
		json.owner = json.top;
		json.listing = false;
		json.elements = 0;
		field_begin(&json.field, walk.line);
	}
	if (json.owner && json.top == json.owner + 1)
		json.cells = 0;
	if (json.owner)
		add_token("[", 1, "");
	json.top = &json.levels[++walk.depth];
	json.top->is_object = is_object;
	json.top->has_records = false;
	json.top->number = ++json.opened;
	record_begin(&json.top->record, walk.line);
}

/* The key may also be that of a number or a title, at another depth than the records. */
static bool is_record(struct level *object)
{
	struct field *puzzle = &object->record.fields[ROLE_PUZZLE];
	const struct level *list = json.top;
	int depth = object - json.levels;
	struct sudoku_item item;
	bool sure;

	if (!object->record.has[ROLE_PUZZLE])
		return false;
	sure = (depth == json.depth && json.depth_is_sure) || field_read(puzzle, "", &item);
	if (walk.surveying ? json.depth_is_sure || (json.depth && !sure) :
			     !sure && depth != json.depth)
		return sure;
	while (list->is_object)
		list--;
	json.list = list->number;
	if (walk.surveying) {
		json.depth = depth;
		json.depth_is_sure = sure;
	}
	return true;
}

static void close_collected(void)
{
	add_token("]", 1, "");
	if (json.top == json.owner) {
		if (!json.listing)
			end_field(json.owner);
		json.owner = NULL;
	} else if (json.top != json.owner + 1) {
		return;
	} else if (json.listing || (json.cells >= SUDOKU_CELLS && is_puzzle_key(json.owner->key))) {
		emit_listed(json.field.text, strlen(json.field.text));
	}
}

void on_close(void)
{
	struct level *closed = json.top;

	json.top = &json.levels[--walk.depth];
	if (json.owner)
		close_collected();
	else if (is_record(closed) || (in_list_of_records() && !closed->has_records))
		emit(&closed->record);
}

/* Drops all that is open. Returns the line on which the outermost of that began. */
u64 on_restart(void)
{
	u64 line = walk.depth ? json.levels[1].record.line : walk.line;

	json.top = json.levels;
	json.owner = NULL;
	walk.depth = 0;
	return line;
}

/* At the start of each pass over the text. */
void on_rewind(bool forget)
{
	json.opened = 0;
	if (forget) {
		json.depth = 0;
		json.depth_is_sure = false;
	}
}

bool records_are_lines(void)
{
	return json.depth && !json.list;
}
