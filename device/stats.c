// SPDX-License-Identifier: GPL-2.0
/*
 * Counters in /sys/kernel/debug/sudoku.
 *
 * They are in debugfs because they are no stable interface, and because only
 * root should see how busy other users are. Each CPU has its own copy, so
 * counting shares neither a lock nor a cache line. Reading adds them up.
 */

#include <linux/debugfs.h>
#include <linux/percpu.h>

#include "quota.h"
#include "stats.h"

/* The numbers between are the values of enum sudoku_status. */
#define STAT_PUZZLES	0
#define STAT_GUESSES	(SUDOKU_INVALID + 1)

static const char * const names[] = {
	[STAT_PUZZLES]		= "puzzles",
	[SUDOKU_SOLVED]		= "solved",
	[SUDOKU_UNSOLVABLE]	= "unsolvable",
	[SUDOKU_MULTIPLE]	= "multiple",
	[SUDOKU_GAVE_UP]	= "gave_up",
	[SUDOKU_INVALID]	= "invalid",
	[STAT_GUESSES]		= "guesses",
};

static DEFINE_PER_CPU(unsigned long [ARRAY_SIZE(names)], counters);
static atomic_t deepest_stack;
static struct dentry *directory;

/* Counts a search, once its answer is delivered. */
void sudoku_stats_add(const struct sudoku_result *result)
{
	unsigned long *ours = get_cpu_var(counters);
	int deepest = atomic_read(&deepest_stack);

	ours[STAT_PUZZLES]++;
	ours[result->status]++;
	ours[STAT_GUESSES] += result->guesses;
	put_cpu_var(counters);
	while (result->frames > deepest &&
	       !atomic_try_cmpxchg(&deepest_stack, &deepest, result->frames))
		;
}

/* Counts input that was refused before any search. */
void sudoku_stats_add_invalid(void)
{
	this_cpu_inc(counters[STAT_PUZZLES]);
	this_cpu_inc(counters[SUDOKU_INVALID]);
}

static int counter_get(void *index, u64 *sum)
{
	int cpu;

	*sum = 0;
	for_each_possible_cpu(cpu) {
		/* Other CPUs go on counting meanwhile, which does no harm. */
		*sum += data_race(per_cpu(counters, cpu)[(uintptr_t)index]);
	}
	return 0;
}
DEFINE_DEBUGFS_ATTRIBUTE(counter_fops, counter_get, NULL, "%llu\n");

static int bytes_held_get(void *unused, u64 *bytes)
{
	*bytes = sudoku_quota_bytes_held();
	return 0;
}
DEFINE_DEBUGFS_ATTRIBUTE(bytes_held_fops, bytes_held_get, NULL, "%llu\n");

/* A driver works without its debugfs files, so by convention it ignores errors. */
void sudoku_stats_init(void)
{
	directory = debugfs_create_dir("sudoku", NULL);
	for (uintptr_t i = 0; i < ARRAY_SIZE(names); i++)
		debugfs_create_file_unsafe(names[i], 0400, directory, (void *)i, &counter_fops);
	debugfs_create_file_unsafe("bytes_held", 0400, directory, NULL, &bytes_held_fops);
	debugfs_create_atomic_t("deepest_stack", 0400, directory, &deepest_stack);
}

void sudoku_stats_exit(void)
{
	debugfs_remove_recursive(directory);
}
