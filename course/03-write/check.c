// SPDX-License-Identifier: GPL-2.0
/* A full grid is its own solution, so these checks still hold once there is a solver. */
#include "check.h"

#include <sched.h>

static void takes_a_line(void)
{
	char *grid = full_grid(), *last = bad_address() - CELLS;

	echo(grid);
	expect_line("echo, then cat", cat(), grid);

	grid = full_grid();
	while_doing("With no newline, and no memory mapped after the last digit:");
	send_bytes(open_device(O_WRONLY), memcpy(last, grid, CELLS), CELLS);
	expect_line("a write, then cat", cat(), grid);
}

static void takes_pieces(void)
{
	const size_t pieces[] = { 1, 2 + random() % 38, 41 + random() % 40 };

	for (int i = 0; i < 3; i++) {
		char *line = text("%s\n", full_grid()), *before = cat();
		int fd = open_device(O_WRONLY);

		while_doing("Writing %zu bytes at a time:", pieces[i]);
		send_bytes(fd, line, pieces[i]);
		expect_text("cat, before the puzzle is whole", cat(), before);
		for (size_t at = pieces[i]; at <= CELLS; at += pieces[i])
			send_bytes(fd, line + at, strnlen(line + at, pieces[i]));
		expect_text("cat, after the last piece", cat(), line);
		close(fd);
	}
}

static void takes_many_at_once(void)
{
	char lines[60][CELLS + 1], *first = text("%s\n", full_grid()), *last = full_grid();

	for (int i = 0; i < 60; i++)
		memcpy(lines[i], first, CELLS + 1);
	memcpy(lines[59], last, CELLS);
	send_bytes(open_device(O_WRONLY), (char *)lines, sizeof(lines));
	expect_line("cat, which should give the last of 60 puzzles in one write", cat(), last);
}

static void refuses_bad_text(void)
{
	const char *bad[][2] = {
		{ "a letter", text("%.40sx%.40s\n", full_grid(), full_grid()) },
		{ "a newline after 80 digits", text("%.80s\n", full_grid()) },
	};

	for (int i = 0; i < 2; i++) {
		char *before = cat(), *grid = full_grid();
		int fd = open_device(O_WRONLY);

		while_doing("With %s in a puzzle:", bad[i][0]);
		send_bytes(fd, bad[i][1], 20);
		expect_errno("write()", try_write(fd, bad[i][1] + 20, strlen(bad[i][1]) - 20),
			     EINVAL);
		expect_text("cat, which should be as before", cat(), before);
		send_line(fd, grid);
		expect_line("cat, after a good puzzle on the same file", cat(), grid);
		close(fd);
	}
}

static void forgets_half_a_puzzle(void)
{
	int fd = open_device(O_WRONLY);
	char *grid = full_grid();

	send_bytes(fd, full_grid(), 30);
	close(fd);
	while_doing("After a writer that closed with 30 digits written:");
	echo(grid);
	expect_line("echo, then cat", cat(), grid);
}

static void refuses_a_bad_buffer(void)
{
	int fd = open_device(O_WRONLY);

	expect_errno("write() from memory that is not mapped", try_write(fd, bad_address(), 82),
		     EFAULT);
	expect_failure("write() of no bytes", write(fd, bad_address(), 0), 0);
}

static char *grids[2];

static volatile bool *written;

static void write_thrice(void)
{
	for (int round = 0; round < 3; round++)
		send_bytes(open_device(O_WRONLY), grids[round % 2], CELLS + 1);
	*written = true;
}

static void read_meanwhile(void)
{
	int reads = 0;

	while (!*written) {
		int fd = open_device(O_RDONLY);
		char got[128];
		ssize_t len = try_read(fd, got, sizeof(got));

		if (len < 0)
			fail("read() failed with %s", error_name(errno));
		if (strncmp(got, grids[0], len) && strncmp(got, grids[1], len))
			fail("one read() gave %s, which is parts of two puzzles", quoted(got, len));
		close(fd);
		sched_yield();
		if (++reads == 20000)
			fail("a write did not end while reads kept coming");
	}
}

static void write_or_read(int number)
{
	if (number)
		write_thrice();
	else
		read_meanwhile();
}

/* Whether a race is hit is partly luck, so this looks at what the module calls too. */
static bool takes_a_lock(void)
{
	static const char *const locks[] = { "mutex_lock", "spin_lock", "write_lock", "down_" };
	int fd = open("/work/sudoku.ko", O_RDONLY);
	size_t size = lseek(fd, 0, SEEK_END);
	char *module = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);

	for (int i = 0; i < 4; i++)
		if (memmem(module, size, locks[i], strlen(locks[i])))
			return true;
	return memmem(module, size, "\0down", sizeof("\0down"));
}

static void is_guarded(void)
{
	if (!takes_a_lock())
		fail("the driver takes no lock, though a write changes what a read is copying");
	written = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	for (int i = 0; i < 2; i++)
		grids[i] = text("%s\n", full_grid());
	send_bytes(open_device(O_WRONLY), grids[1], CELLS + 1);
	while_doing("With one process that writes and one that reads, both at once:");
	in_parallel(2, write_or_read);
}

static const struct check checks[] = {
	{ takes_a_line, "what is written can be read back", ESSENTIAL },
	{ is_guarded, "a lock keeps a read and a write apart", ESSENTIAL },
	{ takes_pieces, "a puzzle may come in pieces" },
	{ takes_many_at_once, "a write may be long" },
	{ refuses_bad_text, "bad text gets EINVAL, and changes nothing" },
	{ forgets_half_a_puzzle, "a new writer starts a new puzzle" },
	{ refuses_a_bad_buffer, "a bad buffer gets EFAULT" },
	{}
};

CHECKS(step3, checks);
