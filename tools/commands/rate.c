// SPDX-License-Identifier: GPL-2.0
/* The rate command, and the classes of ratings. */
#include <ctype.h>
#include <string.h>

#include "commands.h"
#include "tools/output/json.h"

/* Those of the Sudoku Exchange, by their least ratings. */
static const struct {
	const char *name;
	int least;
} classes[] = {
	{ "easy", 0 }, { "medium", 15 }, { "hard", 25 }, { "diabolical", 50 },
	{ NULL, RATING_BEYOND + 1 },
};

const char *class_name(int rating)
{
	int class = 0;

	while (rating >= classes[class + 1].least)
		class++;
	return classes[class].name;
}

struct numeral rating_numeral(int rating)
{
	int known = min(rating, RATING_LAST);

	return (struct numeral){ { '0' + known / 10, '.', '0' + known % 10,
				   rating > known ? '+' : '\0' } };
}

/* Reads a class, or a rating such as 3.2 or 4+. Returns the rest of @text, or NULL. */
static const char *parse_span(const char *text, struct range *range)
{
	for (int class = 0; classes[class].name; class++) {
		if (strncasecmp(text, classes[class].name, strlen(classes[class].name)))
			continue;
		*range = (struct range){ classes[class].least, classes[class + 1].least - 1 };
		return text + strlen(classes[class].name);
	}
	if (!isdigit((u8)*text))
		return NULL;
	range->least = (*text++ - '0') * 10;
	if (*text == '.' && isdigit((u8)text[1])) {
		range->least += text[1] - '0';
		text += 2;
	}
	if (range->least > RATING_LAST)
		range->least = INT_MAX;
	range->most = *text == '+' ? RATING_BEYOND : range->least;
	return text + (*text == '+');
}

/* One of those, or two with a dash between. */
bool parse_difficulty(const char *text, struct range *range)
{
	struct range top;

	text = parse_span(text, range);
	if (text && *text == '-') {
		text = parse_span(text + 1, &top);
		range->most = text ? top.most : 0;
	}
	return text && !*text;
}

void json_rating(int rating)
{
	json_numeral("rating", rating_numeral(rating).text, 3);
	json_string("difficulty", class_name(rating));
}

void rate_entry(struct entry *entry)
{
	if (entry->status == SUDOKU_SOLVED)
		entry->rating = human_rate(&entry->item.query.puzzle, RATING_LAST);
}

static void print_rating(const struct entry *entry)
{
	int rating = entry->rating.value;

	if (entry->status != SUDOKU_SOLVED) {
		print_failure(entry);
	} else if (options.json) {
		json_open_entry(entry);
		json_status(entry);
		json_rating(rating);
		json_string("technique", entry->rating.technique);
		json_close_line();
	} else {
		printf("%s %s %s\n", rating_numeral(rating).text, class_name(rating),
		       entry->rating.technique);
	}
}

void rate(void)
{
	static const struct style style = { .prepare = rate_entry, .answer = print_rating };

	solve_with(&style);
}
