// SPDX-License-Identifier: GPL-2.0
/* /dev/sudoku: write 81 digits to it, with 0 for an empty cell, and read the solution. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/ctype.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "solver.h"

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

/* What a read returns. */
struct answer {
	char text[CELLS + 1];
	size_t len;
};

static void answer_grid(struct answer *answer, const u8 *cell)
{
	for (int i = 0; i < CELLS; i++)
		answer->text[i] = '0' + cell[i];
	answer->text[CELLS] = '\n';
	answer->len = CELLS + 1;
}

static void answer_word(struct answer *answer, const char *word)
{
	answer->len = scnprintf(answer->text, sizeof(answer->text), "%s\n", word);
}

static ssize_t answer_read(const struct answer *answer, char __user *buf, size_t count, loff_t *pos)
{
	return simple_read_from_buffer(buf, count, pos, answer->text, answer->len);
}

/* A puzzle on its way in. It may take any number of writes. */
struct line {
	u8 cell[CELLS];
	size_t len;
};

/* Takes bytes up to the end of the puzzle, and returns how many. The caller sends the rest anew. */
static ssize_t line_add(struct line *line, const char __user *buf, size_t count)
{
	char text[CELLS];

	count = min(count, CELLS - line->len);
	if (!count)
		return 0;
	if (copy_from_user(text, buf, count))
		return -EFAULT;
	if (!line->len && text[0] == '\n')
		return 1;
	if (!parse(text, count, line->cell + line->len)) {
		line->len = 0;
		return -EINVAL;
	}
	line->len += count;
	return count;
}

static void solve(const u8 *cell, struct answer *answer)
{
	enum solver_state state;
	struct solver solver;

	solver_start(&solver, cell);
	do {
		state = solver_step(&solver);
	} while (state == SOLVER_BUSY);

	if (state == SOLVER_SOLVED)
		answer_grid(answer, solver.cell);
	else
		answer_word(answer, "unsolvable");
}

/* Any number of tasks can be in the driver at once. This lets in one at a time. */
static DEFINE_MUTEX(lock);
static struct line line;
static struct answer latest;

static int sudoku_open(struct inode *inode, struct file *file)
{
	/* An earlier writer may have left half a puzzle. */
	if (file->f_mode & FMODE_WRITE) {
		mutex_lock(&lock);
		line.len = 0;
		mutex_unlock(&lock);
	}
	return 0;
}

static ssize_t sudoku_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	ssize_t ret;

	mutex_lock(&lock);
	ret = line_add(&line, buf, count);
	if (line.len == CELLS) {
		solve(line.cell, &latest);
		line.len = 0;
	}
	mutex_unlock(&lock);
	return ret;
}

static ssize_t sudoku_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	ssize_t ret;

	mutex_lock(&lock);
	ret = answer_read(&latest, buf, count, pos);
	mutex_unlock(&lock);
	return ret;
}

static const struct file_operations sudoku_fops = {
	.owner = THIS_MODULE,
	.open = sudoku_open,
	.write = sudoku_write,
	.read = sudoku_read,
};

static struct miscdevice sudoku_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "sudoku",
	.fops = &sudoku_fops,
	.mode = 0666,
};

static int __init sudoku_init(void)
{
	unsigned int givens = 0;
	u8 cell[CELLS];
	int err;

	if (strlen(puzzle) != CELLS || !parse(puzzle, CELLS, cell)) {
		pr_err("puzzle must be %d digits\n", CELLS);
		return -EINVAL;
	}

	answer_grid(&latest, cell);
	/* A device can be opened as soon as it is registered, so this comes last. */
	err = misc_register(&sudoku_device);
	if (err)
		return err;

	for (int i = 0; i < CELLS; i++)
		givens += cell[i] != 0;
	pr_info("loaded with %u givens\n", givens);
	return 0;
}
module_init(sudoku_init);

static void __exit sudoku_exit(void)
{
	misc_deregister(&sudoku_device);
	pr_info("unloaded\n");
}
module_exit(sudoku_exit);

MODULE_DESCRIPTION("A sudoku solver");
MODULE_LICENSE("GPL");
