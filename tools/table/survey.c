// SPDX-License-Identifier: GPL-2.0
/*
 * Which field is which.
 *
 * A name alone could mislead: "puzzle" may head a column of numbers, or be the title
 * of a grid. So a format shows us its first records, and a field must have the right
 * kind of name and hold a grid.
 */
#include <ctype.h>
#include <string.h>

#include "table.h"

#define NAMES_MAX	128
#define SAMPLES		100	/* of each field */

static const char * const words[][12] = {
	[ROLE_PUZZLE] = { "puzzle", "quiz", "question", "problem", "givens", "mission", "sudoku",
			  "grid", "board", "input", "unsolved" },
	[ROLE_SOLUTION] = { "solution", "answer", "solved", "output", "target" },
	[ROLE_ID] = { "id", "#", "no", "nr", "number", "index", "key", "name" },
};

enum fit { FIT_NONE, FIT_PART, FIT_WHOLE };

static struct name {
	char text[NAME_MAX_LEN + 1];
	int samples, puzzles, full_grids;
	int wrecks;	/* what may once have been a grid */
	int counts;	/* small numbers */
} names[NAMES_MAX], *names_end;

static const struct name *chosen[ROLE_NONE];

static bool is_ending(const char *text)
{
	return !*text || !strcasecmp(text, "s") || !strcasecmp(text, "zes");
}

/* "Quizzes" fits as a whole, and "puzzle_text" in part. */
static enum fit fit(const char *name, enum role role)
{
	const char *given = role == ROLE_PUZZLE ? options.field :
			    role == ROLE_SOLUTION ? options.solution_field : NULL;
	enum fit best = FIT_NONE;

	if (given)
		return strcasecmp(name, given) ? FIT_NONE : FIT_WHOLE;
	if (role == ROLE_SOLUTION && strcasestr(name, "unsolved"))
		return FIT_NONE;
	for (const char * const *word = words[role]; *word; word++) {
		const char *at = strcasestr(name, *word);

		if (at == name && is_ending(at + strlen(*word)))
			return FIT_WHOLE;
		if (at && role != ROLE_ID)
			best = FIT_PART;
	}
	if (role == ROLE_ID && strlen(name) > 2) {
		const char *end = name + strlen(name) - 3;

		if (!strcmp(end + 1, "Id") || (!isalpha((u8)*end) && !strcasecmp(end + 1, "id")))
			return FIT_PART;
	}
	return best;
}

static enum fit fit_puzzle(const char *name)
{
	bool is_solution = !options.field && fit(name, ROLE_SOLUTION);

	return is_solution ? FIT_NONE : fit(name, ROLE_PUZZLE);
}

bool names_puzzle(const char *name)
{
	return fit_puzzle(name);
}

bool is_puzzle_name(const char *name)
{
	return fit_puzzle(name) == FIT_WHOLE;
}

bool is_solution_name(const char *name)
{
	return !strncasecmp(name, "solution", 8) && is_ending(name + 8);
}

void survey_begin(void)
{
	names_end = names;
	memset(chosen, 0, sizeof(chosen));
}

/* @field is NULL for a name in a header. */
void survey_field(const char *text, struct field *field)
{
	struct name *name = names;
	struct sudoku_item item;

	while (name < names_end && strncasecmp(name->text, text, NAME_MAX_LEN))
		name++;
	if (name == names + NAMES_MAX)
		return;
	if (name == names_end) {
		*names_end++ = (struct name){};
		snprintf(name->text, sizeof(name->text), "%s", text);
	}
	if (!field || name->samples++ >= SAMPLES)
		return;
	if (field_read(field, "", &item))
		++*(is_full(&item.query.puzzle) ? &name->full_grids : &name->puzzles);
	else if (field->len > SUDOKU_CELLS / 2 ? isdigit((u8)*field->text) :
						 is_in_exponent_form(field->text))
		name->wrecks++;
	else if (field->len && !field->text[strspn(field->text, "0123456789")])
		name->counts++;
}

static bool any_has_full_grids(void)
{
	for (const struct name *name = names; name < names_end; name++)
		if (name->full_grids)
			return true;
	return false;
}

/* Above 0 if it may have this role; higher is likelier. */
static int merit(const struct name *name, enum role role, bool named)
{
	int fits = role == ROLE_PUZZLE ? fit_puzzle(name->text) : fit(name->text, role);

	if (name == chosen[ROLE_PUZZLE] || name == chosen[ROLE_SOLUTION])
		return 0;
	if (role == ROLE_PUZZLE && name->puzzles && (fits || !named))
		return 4 + fits;
	if (role == ROLE_PUZZLE)
		return fits == FIT_WHOLE || any_has_full_grids() ? fits : 0;
	if (role == ROLE_SOLUTION && name->full_grids && (fits || !options.solution_field))
		return 4 + fits;
	if (role == ROLE_SOLUTION && (options.solution_field || name->wrecks))
		return fits;
	if (role == ROLE_SOLUTION)	/* a column "solutions" may hold how many there are */
		return is_solution_name(name->text) && !name->counts;
	/* A data frame's index has no name. */
	return 2 * fits + (name == names && !*name->text);
}

/* Of "easy_puzzles" and "hard_puzzles", neither may be left out. */
static bool has_rival(bool named)
{
	for (const struct name *name = names; name < names_end; name++)
		if (name->puzzles && name != chosen[ROLE_PUZZLE] && named &&
		    fit_puzzle(name->text) >= fit_puzzle(chosen[ROLE_PUZZLE]->text))
			return true;
	return false;
}

/* Returns false if it is better read as plain text. Without a header, @named is false. */
bool survey_choose(const u8 *text, size_t len, bool named)
{
	memset(chosen, 0, sizeof(chosen));
	for (enum role role = 0; role < ROLE_NONE; role++) {
		const struct name *best = NULL;
		int most = 0;

		for (const struct name *name = names; name < names_end; name++) {
			if (merit(name, role, named) > most) {
				most = merit(name, role, named);
				best = name;
			}
		}
		chosen[role] = best;
	}
	if (!chosen[ROLE_PUZZLE] || has_rival(named))
		return false;
	return options.field || chosen[ROLE_PUZZLE]->puzzles || !text_has(text, len, TEXT_BLANKS);
}

/* Whether the chosen field has been seen to hold a puzzle. */
bool survey_is_sure(void)
{
	return chosen[ROLE_PUZZLE]->puzzles;
}

enum role role_of(const char *name)
{
	enum role role = 0;

	while (role < ROLE_NONE &&
	       (!chosen[role] || strncasecmp(chosen[role]->text, name, NAME_MAX_LEN)))
		role++;
	return role;
}

/* Or NULL if no field has this role. */
const char *name_of(enum role role)
{
	return chosen[role] ? chosen[role]->text : NULL;
}
