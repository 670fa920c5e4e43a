// SPDX-License-Identifier: GPL-2.0
/* One field of a table, or one JSON value: what its name says, and what it holds. */
#include <ctype.h>

#include "adapters.h"

bool name_was_seen[ROLE_SOLUTION + 1];

/* They are tried in this order, so "puzzle_solution" is a solution. */
static const struct {
	enum role role;
	const char *words[12];
} vocabulary[] = {
	{ ROLE_PUZZLE, { "unsolved" } },
	{ ROLE_SOLUTION, { "solution", "answer", "solved", "output", "target" } },
	{ ROLE_ID, { "id", "#", "no", "nr", "number", "index", "key", "name" } },
	{ ROLE_PUZZLE, { "puzzle", "quiz", "question", "problem", "givens", "mission", "sudoku",
			 "grid", "board", "input" } },
};

/* @text is in lower case. */
static struct name look_up(const char *text)
{
	for (size_t i = 0; i < ARRAY_SIZE(vocabulary); i++) {
		enum role role = vocabulary[i].role;

		for (const char * const *word = vocabulary[i].words; *word; word++) {
			const char *at = strchr(text, **word) ? strstr(text, *word) : NULL;
			const char *rest = at == text ? at + strlen(*word) : "-";
			bool exact = !*rest || !strcmp(rest, "s") || !strcmp(rest, "zes");

			if (!exact && (!at || role == ROLE_ID))
				continue;
			/* "solved": true and "answer": "no idea" are no damaged solutions. */
			exact &= role != ROLE_SOLUTION || word == vocabulary[i].words;
			return (struct name){ role, exact };
		}
	}
	return (struct name){ ROLE_NONE };
}

/* --field and --solution-field win over any other name. */
struct name name_of(span_t text)
{
	const char * const given[] = { NULL, options.field, options.solution_field };
	size_t len = min_t(size_t, span_len(text), 255);
	struct name name = { ROLE_ID };
	char lower[256];

	for (size_t i = 0; i < len; i++)
		lower[i] = tolower(text.start[i]);
	lower[len] = '\0';
	for (enum role role = ROLE_PUZZLE; role <= ROLE_SOLUTION; role++) {
		if (given[role] && !strcasecmp(lower, given[role])) {
			name_was_seen[role] = true;
			return (struct name){ role, true };
		}
	}
	/* As in puzzle_id and puzzleId, but not in grid. */
	if (len <= 2 || strcmp(&lower[len - 2], "id") ||
	    (isalpha(lower[len - 3]) && memcmp(&text.start[len - 2], "Id", 2)))
		name = len && !isdigit(*lower) ? look_up(lower) : (struct name){};
	return name.role <= ROLE_SOLUTION && given[name.role] ? (struct name){} : name;
}

/* As in 4.30021E+78, which is what a spreadsheet makes of 81 digits. */
bool is_rounded(span_t text)
{
	span_t rest = span_skip(text, CLASS_DIGIT | CLASS_DOT);

	if (span_starts_with(rest, ","))
		rest = span_skip((span_t){ rest.start + 1, rest.end }, CLASS_DIGIT);
	return rest.start > text.start && span_len(rest) >= 4 && toupper(*rest.start) == 'E' &&
	       rest.start[1] == '+' && is_one_of(rest.start[2], "5678") && isdigit(rest.start[3]);
}

static bool is_named_as_grid(const struct field *field)
{
	return field->name.role == ROLE_PUZZLE || field->name.role == ROLE_SOLUTION;
}

/* With --field, no other field is a puzzle. With --solution-field, no other is a solution. */
static bool is_left_out(const struct field *field, bool is_full)
{
	return !is_named_as_grid(field) && (is_full ? options.solution_field : options.field);
}

/* Takes a grid or a fault that text.c has found in @field. */
void field_found(struct field *field, struct sudoku_item *item)
{
	span_t cells = { item->query.puzzle.cell, item->query.puzzle.cell + SUDOKU_CELLS };

	if (item->kind == SUDOKU_ITEM_INVALID) {
		if (!field->fault.kind || field->fault.step == SUDOKU_STEP_END_TITLES)
			field->fault = *item;
		return;
	}
	/* A mask of 0 and 1, or 81 times x, is a grid only if its name says so. */
	if (!is_named_as_grid(field) &&
	    span_count_byte(cells, 0) + span_count_byte(cells, 1) == SUDOKU_CELLS)
		return;
	field->grids++;
	item->line = field->line;
	if (field->on_one_line)
		item->layout = SUDOKU_LAYOUT_LINE;
	if (!is_left_out(field, sudoku_grid_is_full(&item->query.puzzle)))
		scope_add(field->scope, item, field->name.role);
}

static void explain(char *reason, const struct field *field, enum role role, span_t text)
{
	const char *what = role == ROLE_SOLUTION ? "solution" : "puzzle";
	int len = min_t(size_t, span_len(text), 40);

	if (!len)
		sprintf(reason, "the %s is empty", what);
	else if (is_rounded(text))
		sprintf(reason, "a spreadsheet has made the number %.*s of the %s: %s",
			min(len, 20), text.start, what, "format the column as text");
	else if (field->fault.kind && !strstr(field->fault.reason, "no puzzle found"))
		strcpy(reason, field->fault.reason);
	else
		sprintf(reason, "the %s is '%.*s%s', which is no grid", what, len, text.start,
			len < span_len(text) ? "..." : "");
}

/* Text with many letters, in which no rows were found. Its digits may be anything. */
static bool is_prose(const struct field *field, span_t text)
{
	enum sudoku_step step = field->fault.step;

	return field->fault.kind && step != SUDOKU_STEP_ROW && step != SUDOKU_STEP_END_RUN &&
	       8 * span_count(text, CLASS_LETTER) > span_len(text);
}

/*
 * Text that is no grid is a fault if it is the wreck of one. If it only has a puzzle's
 * name, or is prose with many digits, it matters only to a record that has no puzzle.
 */
static void judge_remains(struct field *field, span_t text)
{
	enum role role = field->name.role;
	struct scope *scope = field->scope;
	int givens = span_count(text, CLASS_GIVEN);
	int cells = span_count(text, CLASS_CELL) + span_count_byte(text, '?') -
		    SUDOKU_CELLS * field->grids;
	bool prose = is_prose(field, text);
	int enough = role == ROLE_SOLUTION && !prose ? SUDOKU_FEWEST_GIVENS : GRID_LIKE;
	bool wreck = is_rounded(text) || (field->fault.kind && givens >= 5 && cells >= enough);
	bool is_count = role == ROLE_SOLUTION && cells && cells < 4 && cells == span_len(text);
	bool is_missing = !field->grids && field->name.exact && role != ROLE_ID && !is_count;
	char reason[SUDOKU_REASON_MAX];

	if (field->grids && field->fault.step == SUDOKU_STEP_END_TITLES)
		return;
	if ((!wreck && !is_missing) || is_left_out(field, false))
		return;

	if (wreck && !prose && cells > 2 * GRID_LIKE)
		role = ROLE_PUZZLE;	/* a lost newline has joined it to the next puzzle */
	else if (role != ROLE_PUZZLE && scope->has_blanks && !prose &&
		 (is_rounded(text) || givens >= GRID_LIKE))
		role = ROLE_SOLUTION;
	explain(reason, field, role, text);

	if (role == ROLE_SOLUTION || (wreck && (!prose || field->grids))) {
		scope_refuse(scope, role, field->line, "%s", reason);
	} else if (!scope->excuse_line) {
		scope->excuse_line = field->line;
		strcpy(scope->excuse, reason);
	}
}

static void note_id(const struct field *field, span_t text)
{
	struct id *id = &field->scope->id;
	bool is_cut = span_len(text) >= sizeof(id->text);

	field->scope->id_rank = 1 + field->name.exact;
	id->exists = true;
	id->is_number = field->is_number && !is_cut;
	sprintf(id->text, "%.*s%s", (int)(is_cut ? sizeof(id->text) - 4 : span_len(text)),
		text.start, is_cut ? "..." : "");
}

/* Adds what @text holds to the field's scope. Returns whether that is anything. */
bool field_read(struct field field, span_t text)
{
	u64 before = finds_so_far;
	struct sudoku_item plain;
	struct source source;

	if (field.name.role == ROLE_ID && field.scope->id_rank <= field.name.exact &&
	    options.command == COMMAND_VERIFY)
		note_id(&field, text);
	if (span_len(text) == SUDOKU_CELLS &&
	    sudoku_read_plain(text.start, plain.query.puzzle.cell)) {
		plain.kind = SUDOKU_ITEM_PUZZLE;
		plain.layout = SUDOKU_LAYOUT_LINE;
		field_found(&field, &plain);
	} else if (span_len(text) >= SUDOKU_FEWEST_GIVENS) {
		source_of_text(&source, text);
		text_read(&source, &field);
	}
	if (field.fault.kind || (!field.grids && (field.name.exact || is_rounded(text))))
		judge_remains(&field, span_skip(text, CLASS_SPACE));
	return finds_so_far > before;
}
