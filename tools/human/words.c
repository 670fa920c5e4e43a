// SPDX-License-Identifier: GPL-2.0
/* Cells, units and digits as a player names them. */
#include <string.h>

#include "human.h"

struct words cell_name(int cell)
{
	struct words words;

	strcpy(words.text, "r1c1");
	words.text[1] += cell / 9;
	words.text[3] += cell % 9;
	return words;
}

struct words unit_name(int unit)
{
	static const char * const kinds[] = { "row 1", "column 1", "box 1" };
	struct words words;

	stpcpy(words.text, kinds[unit / 9])[-1] += unit % 9;
	return words;
}

static void add_item(struct words *list, const char *item, bool last, const char *conjunction)
{
	if (*list->text && last)
		strcat(strcat(strcat(list->text, " "), conjunction), " ");
	else if (*list->text)
		strcat(list->text, ", ");
	strcat(list->text, item);
}

/* "r1c1, r1c2 and r1c3" */
struct words cell_list(cells_t cells, const char *conjunction)
{
	struct words list = {};

	for_each_cell(cell, cells) {
		cells &= ~geometry.only[cell];
		add_item(&list, cell_name(cell).text, !any(cells), conjunction);
	}
	return list;
}

struct words digit_list(u16 digits, const char *conjunction)
{
	struct words list = {};

	for_each_bit(digit, digits)
		add_item(&list, (char []){ '1' + digit, '\0' }, digits >> digit == 1, conjunction);
	return list;
}
