// SPDX-License-Identifier: GPL-2.0
/* Records to entries, one for each. The module's reader tells what is in a field. */
#include <ctype.h>
#include <string.h>

#include "text/plain.h"
#include "table.h"

/* A piece cannot end more records than this. */
static struct entry queue[PIECE_MAX + SUDOKU_CELLS];
static unsigned int head, tail;

void field_begin(struct field *field, u64 line)
{
	field->len = 0;
	field->line = line;
	field->last_line = line;
	field->is_number = false;
	field->text[0] = '\0';
}

void field_add(struct field *field, const void *text, size_t len)
{
	size_t used = min_t(size_t, field->len, FIELD_MAX), fits = min(len, FIELD_MAX - used);

	if (fits)
		memcpy(field->text + used, text, fits);
	field->text[used + fits] = '\0';
	field->len += len;
}

bool is_full(const struct sudoku_grid *grid)
{
	return !memchr(grid->cell, 0, SUDOKU_CELLS);
}

static bool __printf(2, 3) refuse(struct sudoku_item *item, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(item->reason, sizeof(item->reason), fmt, args);
	va_end(args);
	for (char *c = item->reason; *c; c++)
		if (!isascii(*c) || !isprint(*c))
			*c = '?';
	item->kind = SUDOKU_ITEM_INVALID;
	return false;
}

bool is_in_exponent_form(const char *text)
{
	char *end;

	return strpbrk(text, "Ee") && strtod(text, &end) > 0 && (!*end || *end == ',');
}

static bool read_any_text(const struct field *field, const char *what, struct sudoku_item *item)
{
	struct sudoku_input input = { (const u8 *)field->text, (const u8 *)field->text + field->len,
				      SUDOKU_INPUT_ENDS };
	const char *text = field->text + strspn(field->text, " \t\r\n");
	static struct sudoku_reader reader;
	struct sudoku_item next;
	int found = 0;

	if (!*text)
		return refuse(item, "the %s is empty", what);
	if (is_in_exponent_form(text))
		return refuse(item, "a spreadsheet has made the number %.20s of the %s: %s", text,
			      what,
			      "format the column as text");
	if (field->len < SUDOKU_CELLS / 2)
		return refuse(item, "the %s is '%s', which is no grid", what, text);
	sudoku_reader_init(&reader);
	while (sudoku_reader_next(&reader, &input, &next)) {
		if (next.kind == SUDOKU_ITEM_COUNT)
			continue;
		if (found++)
			return refuse(item, "the %s has more than one grid", what);
		*item = next;
		if (item->kind == SUDOKU_ITEM_INVALID)
			return false;
	}
	return found || refuse(item, "the %s is '%.40s...', which is no grid", what, text);
}

/* Makes @item the field's one grid, or else the reason that there is none. */
bool field_read(struct field *field, const char *what, struct sudoku_item *item)
{
	bool plain = field->len == SUDOKU_CELLS;

	if (field->len > FIELD_MAX)
		return refuse(item, "the %s is over %d bytes long", what, FIELD_MAX);
	if (plain) {
		field->text[SUDOKU_CELLS] = '\n';
		plain = sudoku_read_plain((u8 *)field->text, SUDOKU_CELLS + 1, &item->query.puzzle);
		field->text[SUDOKU_CELLS] = '\0';
	}
	if (!plain && !read_any_text(field, what, item))
		return false;

	item->kind = SUDOKU_ITEM_PUZZLE;
	item->reason[0] = '\0';
	item->line = field->line + (plain || field->line == field->last_line ? 0 : item->line - 1);
	if (plain || field->line == field->last_line)
		item->layout = SUDOKU_LAYOUT_LINE;
	/* A field is data, and has no directives. */
	item->query.mode = SUDOKU_MODE_SMALLEST;
	item->query.list = false;
	item->query.limit = SUDOKU_DEFAULT_LIMIT;
	return true;
}

void record_begin(struct record *record, u64 line)
{
	record->line = line;
	memset(record->has, 0, sizeof(record->has));
}

/* Of two fields with one name, the first counts. */
void record_set(struct record *record, enum role role, const struct field *field)
{
	if (role == ROLE_NONE || record->has[role])
		return;
	record->has[role] = true;
	memcpy(&record->fields[role], field,
	       offsetof(struct field, text) + min_t(size_t, field->len, FIELD_MAX) + 1);
}

static struct entry *new_entry(u64 line)
{
	struct entry *entry = &queue[tail++];

	entry->item.line = line;
	entry->row.id[0] = '\0';
	entry->row.has_id = false;
	entry->row.stored = STORED_NONE;
	return entry;
}

static void note_id(struct row *row, const struct field *id)
{
	size_t len = strnlen(id->text, sizeof(row->id) - 1);

	*(char *)mempcpy(row->id, id->text, len) = '\0';
	if (len < id->len && len == sizeof(row->id) - 1)
		strcpy(row->id + len - 3, "...");
	row->has_id = true;
	row->id_is_number = id->is_number && len == id->len;
}

static void note_solution(struct row *row, struct record *record)
{
	struct sudoku_item item;

	row->stored = STORED_DAMAGED;
	if (!record->has[ROLE_SOLUTION]) {
		strcpy(row->damage, "the solution is missing");
	} else if (!field_read(&record->fields[ROLE_SOLUTION], "solution", &item)) {
		strcpy(row->damage, item.reason);
	} else {
		row->stored = STORED_GRID;
		row->solution = item.query.puzzle;
	}
}

struct entry *record_emit(struct record *record)
{
	struct entry *entry = new_entry(record->line);
	struct field *puzzle = &record->fields[ROLE_PUZZLE];

	if (!record->has[ROLE_PUZZLE])
		refuse(&entry->item, "the record has no field '%s'", name_of(ROLE_PUZZLE));
	else if (!field_read(puzzle, "puzzle", &entry->item))
		entry->item.line = puzzle->line;
	if (options.command != COMMAND_VERIFY)
		return entry;
	if (record->has[ROLE_ID])
		note_id(&entry->row, &record->fields[ROLE_ID]);
	if (name_of(ROLE_SOLUTION) && record->line)
		note_solution(&entry->row, record);
	return entry;
}

void record_fault(u64 line, const char *fmt, ...)
{
	char reason[SUDOKU_REASON_MAX];
	va_list args;

	va_start(args, fmt);
	vsnprintf(reason, sizeof(reason), fmt, args);
	va_end(args);
	refuse(&new_entry(line)->item, "%s", reason);
}

/* Takes back the latest entry. */
void record_retract(void)
{
	tail--;
}

bool record_next(struct entry *entry)
{
	if (head == tail) {
		head = 0;
		tail = 0;
		return false;
	}
	entry->item = queue[head].item;
	if (options.command == COMMAND_VERIFY)
		entry->row = queue[head].row;
	head++;
	return true;
}
