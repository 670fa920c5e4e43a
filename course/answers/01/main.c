// SPDX-License-Identifier: GPL-2.0
/* A module that counts the givens of a puzzle. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/ctype.h>
#include <linux/module.h>
#include <linux/string.h>

#define CELLS 81

static char *puzzle =
	"530070000600195000098000060800060003400803001700020006060000280000419005000080079";
module_param(puzzle, charp, 0444);
MODULE_PARM_DESC(puzzle, "81 digits, with 0 for an empty cell");

/* Returns false if the text has anything but digits. */
static bool parse(const char *text, size_t len, u8 *cell)
{
	for (size_t i = 0; i < len; i++) {
		if (!isdigit(text[i]))
			return false;
		cell[i] = text[i] - '0';
	}
	return true;
}

static int __init sudoku_init(void)
{
	unsigned int givens = 0;
	u8 cell[CELLS];

	if (strlen(puzzle) != CELLS || !parse(puzzle, CELLS, cell)) {
		pr_err("puzzle must be %d digits\n", CELLS);
		return -EINVAL;
	}

	for (int i = 0; i < CELLS; i++)
		givens += cell[i] != 0;
	pr_info("loaded with %u givens\n", givens);
	return 0;
}
module_init(sudoku_init);

static void __exit sudoku_exit(void)
{
	pr_info("unloaded\n");
}
module_exit(sudoku_exit);

MODULE_DESCRIPTION("A sudoku solver");
MODULE_LICENSE("GPL");
