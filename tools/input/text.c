// SPDX-License-Identifier: GPL-2.0
/*
 * Lines of text, taken through the device's own reader. Whatever the device reads
 * is read in the same way here. Only a line that it would refuse or skip gets a
 * second look: for another spelling, another shape, JSON, or a table's header.
 */
#include "adapters.h"

/* In a text, verify looks for a puzzle's solution only among so many puzzles. */
#define PAIRING_REACH	100000

struct text {
	struct source *source;
	struct field *field;		/* if the text is one; else it is a whole file */
	struct sudoku_reader reader;
	struct reading reading;
	const struct row_style *style;	/* of the rows of the run */
	char ambiguity[SUDOKU_REASON_MAX];	/* if another style fits them too */
	const char *notation;		/* of lines that were skipped... */
	int notation_votes;		/* ...if most of them have it */
	bool labelled;			/* words announce solutions, and no puzzle has come since */
	bool in_column;			/* the last title is a table's header, such as "puzzle" */
};

/* A file's puzzles and solutions come in groups. Either kind may come first. */
static struct scope group;
static bool solutions_first;

static enum role role_in_file(const struct sudoku_item *item)
{
	if (item->kind == SUDOKU_ITEM_STORED)
		return ROLE_SOLUTION;
	if (item->kind == SUDOKU_ITEM_INVALID || options.command != COMMAND_VERIFY)
		return ROLE_PUZZLE;
	return is_like_solution(&item->query.puzzle) ? ROLE_SOLUTION : ROLE_PUZZLE;
}

/* Takes a grid or a fault. */
void text_found(struct text *text, struct sudoku_item *item)
{
	enum role role = role_in_file(item);
	bool is_out_of_reach = group.puzzles == PAIRING_REACH && options.command == COMMAND_VERIFY;

	if (text->field)
		field_found(text->field, item);
	if (text->field || options.field)
		return;
	if (role == ROLE_PUZZLE && !solutions_first && (group.solutions || is_out_of_reach))
		scope_close(&group, NULL);
	if (!group.puzzles && !group.solutions)
		solutions_first = role != ROLE_PUZZLE;
	group.has_blanks = false;	/* so that a full grid can be a puzzle too */
	scope_add(&group, item, role);
	if (solutions_first && group.puzzles == group.solutions)
		scope_close(&group, NULL);
	text->labelled &= role != ROLE_PUZZLE;
	deliver_finds();
}

/* Notes what the first word of a line announces. */
static void read_label(struct text *text, span_t line)
{
	span_t word = line;
	struct name name;

	while (span_len(word) && !(sudoku_class[*word.start] & (CLASS_LETTER | CLASS_DIGIT)))
		word.start++;
	word.end = span_skip(word, CLASS_LETTER).start;
	if (!span_len(word))
		return;
	name = name_of(word);
	if (name.role == ROLE_SOLUTION || name.role == ROLE_PUZZLE)
		text->labelled = name.role == ROLE_SOLUTION;
	if (text->reading.judged.kind == SUDOKU_LINE_TITLE)
		text->in_column = name.role == ROLE_PUZZLE && name.exact &&
				  span_count(line, CLASS_LETTER | CLASS_DIGIT) == span_len(word);
}

static void feed(struct text *text, const struct sudoku_line *line)
{
	struct sudoku_item item;

	do {
		sudoku_reader_peek(&text->reader, line, &item);
		if (item.step == SUDOKU_STEP_ROW) {
			run_add(&text->reading);
			continue;
		}
		if (item.step == SUDOKU_STEP_END_RUN) {
			run_end(text, &text->reader, &item, text->ambiguity);
			text->style = NULL;
			text->ambiguity[0] = '\0';
		} else if (item.step != SUDOKU_STEP_LINE) {
			if (text->notation_votes > 0 && !text->reader.titles.side)
				strcpy(item.reason, text->notation);
		} else {
			input_settings = text->field ? input_settings : line->settings;
			if (!text->field && line == &text->reading.judged && !is_border(line))
				read_label(text, text->reading.text);
			/* The device knows only the last puzzle. This may be an earlier one's. */
			if (line->kind == SUDOKU_LINE_SOLUTION &&
			    (text->field || text->labelled || options.command == COMMAND_VERIFY))
				item.kind = text->field ? SUDOKU_ITEM_PUZZLE : SUDOKU_ITEM_STORED;
		}
		if (item.kind)
			text_found(text, &item);
	} while (!sudoku_reader_advance(&text->reader, line, &item));
	if (!text->field)
		input_settings = text->reader.settings;
	if (!text->reader.titles.givens)
		text->notation_votes = 0;
}

/* As any directive would; or as "@end" would. */
static void end_run(struct text *text, bool and_text)
{
	struct sudoku_line line = { .kind = SUDOKU_LINE_EMPTY, .has_directives = true,
				    .settings = input_settings };

	line.settings.end = and_text;
	feed(text, &line);
}

/* Ends all that is open, before something that does not go through the reader. */
static void interrupt(struct text *text)
{
	text->reader.answered = true;
	end_run(text, true);
	text->reader.answered = true;
	if (!text->field)
		scope_close(&group, NULL);
}

static void hand_to(struct text *text, void (*adapter)(struct source *source))
{
	interrupt(text);
	adapter(text->source);
	scope_open(&group);
}

/* Takes from @rest its first long word, or else all that stands before the next one. */
static span_t take_piece(span_t *rest)
{
	span_t piece = span_skip(*rest, CLASS_GAP), word;

	for (*rest = piece; span_len(word = span_take_word(rest, CLASS_GAP));) {
		if (span_len(word) < GRID_LIKE && !is_rounded(word))
			continue;
		piece.end = word.start == piece.start ? word.end : word.start;
		break;
	}
	rest->start = piece.end;
	return piece;
}

/* A line with a grid and more than one is a record of its own. Returns false for any other. */
static bool read_several(struct text *text, const struct line *line)
{
	struct field field = { .line = line->number, .on_one_line = true };
	struct sudoku_line *judged = &text->reading.judged;
	span_t rest = text->reading.text, piece, grid = {};
	unsigned int pieces = 0, puzzles = 0;
	struct scope scope;

	while (span_len(piece = take_piece(&rest))) {
		pieces += span_count(piece, CLASS_CELL) >= GRID_LIKE || is_rounded(piece);
		if (span_len(piece) != SUDOKU_CELLS || span_len(span_skip(piece, CLASS_CELL)))
			continue;
		grid = piece;
		puzzles += !!span_count(piece, CLASS_BLANK);
	}
	/* A full grid beside an id, or in a list of YAML. */
	if (grid.start && pieces == 1 && judged->kind == SUDOKU_LINE_DAMAGED && !puzzles) {
		sudoku_judge_line(judged, grid, &input_settings);
		judged->kind = SUDOKU_LINE_SOLUTION;
	}
	if (!grid.start || pieces == 1 || (options.field && !text->field))
		return false;

	judged->kind = SUDOKU_LINE_EMPTY;	/* only its directives are left to obey */
	feed(text, judged);
	interrupt(text);
	scope_open(&scope);
	field.name.role = puzzles ? ROLE_NONE : ROLE_PUZZLE;
	field = text->field ? *text->field : field;
	field.scope = &scope;
	for (rest = text->reading.text; span_len(piece = take_piece(&rest));) {
		field.grids = 0;
		field.fault.kind = SUDOKU_ITEM_NONE;
		if (field_read(field, piece) && !text->field)
			field.name.role = ROLE_NONE;
	}
	if (text->field)
		text->field->grids += pieces;
	scope_close(&scope, text->field ? text->field->scope : NULL);
	return true;
}

/* Returns true if it has taken the lines of one or more grids. */
static bool read_list(struct text *text, struct line line)
{
	u64 first = line.number;
	unsigned int grids;
	u8 *cells;

	if (first < text->source->no_list_before)
		return false;
	grids = read_cell_list(text->source, &line, &cells);
	text->source->no_list_before = line.number + 1;
	if (!grids)
		return false;
	end_run(text, false);
	for (unsigned int i = 0; i < 9 * grids; i++) {
		text->reading.word_blanks = 0;
		text->reading.judged = (struct sudoku_line){ first + 9 * i, SUDOKU_LINE_ROW,
							     .settings = input_settings };
		memcpy(&text->reading.judged.cells, cells + 9 * i, SUDOKU_DIGITS);
		feed(text, &text->reading.judged);
	}
	end_run(text, false);
	source_take(text->source, &line);
	return true;
}

/* Makes a row of the line, or a rule of a header, if the lines below it bear that out. */
static void try_styles(struct text *text, struct line line)
{
	struct sudoku_line *judged = &text->reading.judged, below = { .kind = SUDOKU_LINE_RULE };
	char unused[SUDOKU_REASON_MAX];
	unsigned int row = text->reader.run.rows % 9;
	const struct row_style *style;

	if ((text->style || (row && judged->kind > SUDOKU_LINE_COMMENT)) &&
	    read_styled_row(text->style, &text->reading, row))
		return;
	if (row || !span_len(line.text))
		return;
	if (judged->kind != SUDOKU_LINE_ROW) {
		style = find_style(text->source, line, text->ambiguity);
		if (style && read_styled_row(style, &text->reading, 0))
			text->style = style;
		return;
	}
	while (is_column_header(judged->cells.cell) && below.kind == SUDOKU_LINE_RULE &&
	       line.number < judged->number + 2 && source_following(text->source, &line)) {
		sudoku_judge_line(&below, line.text, &input_settings);
		if (below.kind != SUDOKU_LINE_ROW && find_style(text->source, line, unused))
			judged->kind = SUDOKU_LINE_RULE;
	}
}

/* What a table has where a value is lost. */
static bool is_stand_in(span_t text)
{
	static const char * const words[] = {
		"NULL", "NA", "N/A", "#N/A", "NaN", "None", "missing",
	};

	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (span_len(text) == strlen(words[i]) && span_starts_with(text, words[i]))
			return true;
	return false;
}

/* Gives a truer cause than the device's, also to a line that the device would skip. */
static void name_fault(struct text *text, const struct line *line)
{
	struct sudoku_line *judged = &text->reading.judged;
	const char *notation = name_notation(line->text), *fault = NULL;

	text->notation = notation ?: text->notation;
	text->notation_votes += notation ? 1 : -1;
	if (line->is_part)
		fault = "the line is over 1 MiB long";
	else if (judged->kind == SUDOKU_LINE_DAMAGED)
		fault = notation;
	else if (!text->field && is_rounded(span_skip(line->text, CLASS_GAP)))
		fault = "a spreadsheet has made a number of the puzzle: format the column as text";
	else if (text->in_column && is_stand_in(line->text))
		fault = "the puzzle is missing";
	else if (!text->field && values_are_records() && *line->text.start != '`')
		fault = "bad JSON: the line is no record";
	if (fault) {
		judged->kind = SUDOKU_LINE_DAMAGED;
		judged->fault = (struct sudoku_fault){ fault };
	}
}

/* Returns true if it has taken the line; or else the line is still to be fed to the reader. */
static bool look_again(struct text *text, const struct line *line)
{
	const struct sudoku_line *judged = &text->reading.judged;
	enum sudoku_line_kind kind = judged->kind;
	bool has_grid = kind <= SUDOKU_LINE_SOLUTION || kind == SUDOKU_LINE_DAMAGED;
	bool between_grids = !(text->reader.run.rows % 9);

	if (!text->field && kind > SUDOKU_LINE_COMMENT && table_starts(text->source, *line)) {
		hand_to(text, table_read);
		return true;
	}
	if (has_grid && !line->is_part &&
	    (kind != SUDOKU_LINE_PUZZLE || options.command == COMMAND_VERIFY) &&
	    read_several(text, line)) {
		source_take(text->source, line);
		return true;
	}
	if (!has_grid && kind != SUDOKU_LINE_COMMENT) {
		try_styles(text, *line);
		if (between_grids && judged->kind >= SUDOKU_LINE_RULE && read_list(text, *line))
			return true;
	}
	if (judged->kind > SUDOKU_LINE_COMMENT || is_stand_in(line->text) ||
	    (line->is_part && kind != SUDOKU_LINE_COMMENT))
		name_fault(text, line);
	return false;
}

/* Most lines need no second look. */
static bool is_ordinary(const struct text *text, const struct line *line)
{
	const struct sudoku_line *judged = &text->reading.judged;

	if (judged->kind == SUDOKU_LINE_ROW)
		return !text->style && text->reader.run.rows % 9;
	return judged->kind == SUDOKU_LINE_PUZZLE ? span_len(line->text) == SUDOKU_CELLS :
						    is_border(judged);
}

/* Reads all of @source. It is the text of @field, or with NULL a whole file. */
void text_read(struct source *source, struct field *field)
{
	struct text text = { source, field };
	const struct sudoku_line *judged = &text.reading.judged;
	struct line line;

	if (!field) {
		input_settings = (struct sudoku_settings){};
		scope_open(&group);
		values_begin_source();
	}
	while (source_first(source, &line)) {
		if (!field && !(text.reader.run.rows % 9) && json_starts(source, line)) {
			hand_to(&text, json_read);
			continue;
		}
		read_line(&text.reading, &line);
		if (!is_ordinary(&text, &line) && look_again(&text, &line))
			continue;
		feed(&text, judged);
		source_take(source, &line);
		if (line.is_part)
			source_skip_line(source);
		/* Nine rows and then a pause are a question, as on the device's channel. */
		if (text.reader.run.rows && !(text.reader.run.rows % 9) && source_pauses(source))
			end_run(&text, false);
	}
	end_run(&text, true);
	if (!field) {
		scope_close(&group, NULL);
		deliver_finds();
	}
	free(text.reading.buffer);
}
