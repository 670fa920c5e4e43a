// SPDX-License-Identifier: GPL-2.0
/* Where a JSON value starts and ends. yajl parses it, and values.c looks for its grids. */
#include <ctype.h>
#include <stdint.h>
#include <yajl/yajl_parse.h>

#include "adapters.h"

#define PIECE	(1 << 16)

/* A piece of the value as strict JSON, and what carries over to the next piece. */
static struct {
	u8 text[2 * LONGEST + 2 * PIECE], *end;
	int depth;
	bool comma;	/* it is held back, as a closing bracket may follow it */
} strict;

/* Returns the end of the string at the start of @text, or NULL if it goes on beyond @text. */
static const u8 *copy_string(span_t text)
{
	u8 quote = *text.start, *to = strict.end;
	const u8 *c = text.start + 1;

	for (*to++ = '"'; c < text.end && *c != quote; c++) {
		if (*c == '\\' && c + 1 < text.end && *++c != '\'')
			*to++ = '\\';
		else if (*c == '"')
			*to++ = '\\';
		*to++ = *c;
	}
	if (c == text.end)
		return NULL;
	*to++ = '"';
	strict.end = to;
	return c + 1;
}

/* A number, true or false stays. Python's words for those and for null become null. */
static const u8 *copy_word(span_t text)
{
	static const char * const nulls[] = {
		"NaN", "Infinity", "-Infinity", "None", "True", "False",
	};
	span_t word = { text.start, text.start + 1 };

	while (!is_one_of(*text.start, "[]{}:") && word.end < text.end &&
	       (isalnum(*word.end) || is_one_of(*word.end, ".+-")))
		word.end++;
	text.start = word.end;
	for (size_t i = 0; span_len(word) > 2 && i < ARRAY_SIZE(nulls); i++)
		if (span_len(word) == strlen(nulls[i]) && span_starts_with(word, nulls[i]))
			word = span_of("null");
	strict.end = mempcpy(strict.end, word.start, span_len(word));
	*strict.end++ = ' ';
	return text.start;
}

/*
 * Copies whole tokens from @line, up to the value's end. What Python and people write
 * beside strict JSON is mended: single quotes, comments, and a comma too many.
 * If it stops early, @line becomes the part that it has copied.
 */
static void copy_piece(struct line *line)
{
	span_t text = line->text;

	strict.end = strict.text;
	while (span_len(text = span_skip(text, CLASS_SPACE))) {
		u8 first = *text.start;
		const u8 *next = text.start + 1;

		if (first == '#' || span_starts_with(text, "//"))
			return;
		if (strict.end - strict.text > PIECE || (line->is_part && span_len(text) < 64))
			break;
		if (strict.comma && first != ']' && first != '}')
			*strict.end++ = ',';
		strict.comma = first == ',';
		if (first == '"' || first == '\'')
			next = copy_string(text);
		else if (first != ',')
			next = copy_word(text);
		if (!next && !line->is_part)
			strict.end = mempcpy(strict.end, "\"\n", 2);	/* for yajl to refuse */
		if (!next && !line->is_part)
			return;
		if (!next)
			break;
		text.start = next;
		strict.depth += is_one_of(first, "[{") - is_one_of(first, "]}");
		if (strict.depth <= 0)
			break;
	}
	while (strict.depth <= 0 && span_len(text) && is_one_of(*text.start, " \t,;"))
		text.start++;
	if (span_len(text)) {
		line->next = text.start;
		line->is_part = true;
	}
}

static int stop_at_key(void *found, const u8 *key, size_t len)
{
	*(bool *)found = true;
	return 0;
}

/* Other text starts with a bracket too. JSON parses, and has a key or is as long as a grid. */
bool json_starts(struct source *source, struct line line)
{
	static const yajl_callbacks callbacks = { .yajl_map_key = stop_at_key };
	span_t text = span_skip(line.text, CLASS_SPACE);
	bool has_key = false, parses;
	struct sudoku_line judged;
	yajl_handle trial;
	size_t len = 0;

	if (span_starts_with(text, values_are_records() ? "{" : "{\""))
		return true;
	if (!span_len(text) || !is_one_of(*text.start, "[{") ||
	    line.number < source->no_json_before)
		return false;
	sudoku_judge_line(&judged, (span_t){ text.start, min(text.end, text.start + 100) },
			  &input_settings);
	if (judged.kind == SUDOKU_LINE_ROW && span_len(text) <= 100)
		return false;
	trial = yajl_alloc(&callbacks, NULL, &has_key);
	yajl_config(trial, yajl_dont_validate_strings, 1);
	strict.depth = 0;
	strict.comma = false;
	do {
		copy_piece(&line);
		len += strict.end - strict.text;
		parses = !yajl_parse(trial, strict.text, strict.end - strict.text);
	} while (parses && strict.depth > 0 && len < PIECE && source_following(source, &line));
	yajl_free(trial);
	source->no_json_before = has_key ? 0 : line.number;
	return has_key || (parses && len >= SUDOKU_CELLS && (strict.depth <= 0 || line.is_part ||
							     len >= PIECE));
}

/* Reads one value. After a fault, the lines that follow are read afresh. */
void json_read(struct source *source)
{
	const char *fault = NULL;
	u64 first = source->line;
	size_t used = SIZE_MAX;
	struct line line;

	strict.depth = 0;
	strict.comma = false;
	do {
		if (!source_first(source, &line)) {
			values_fail(source->line - 1, "it is cut short", false);
			return;
		}
		copy_piece(&line);
		if (line.is_part && line.next <= span_skip(line.text, CLASS_SPACE).start)
			fault = "a string is over 1 MiB long";
		else
			fault = values_parse((span_t){ strict.text, strict.end }, line.number,
					     &used);
		/* In JSON Lines, a line that is cut short shows only when the next one starts. */
		if (fault && line.number > first && *line.text.start == '{' && used <= 2) {
			values_fail(line.number - 1, "it is cut short", false);
			return;
		}
		source_take(source, &line);
	} while (!fault && strict.depth > 0);
	if (fault)
		values_fail(line.number, fault, line.is_part);
	if (fault && line.is_part)
		source_skip_line(source);
}
