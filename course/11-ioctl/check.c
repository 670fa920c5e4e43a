// SPDX-License-Identifier: GPL-2.0
/* A program built against the page's tables, and not against the student's header. */
#include "check.h"

#include <sys/ioctl.h>

struct request {
	uint64_t cells;
	uint32_t deadline_ms, flags;
};

struct status {
	uint32_t state, reserved;
	uint64_t steps;
};

enum { IDLE, BUSY, SOLVED, UNSOLVABLE, TIMEOUT };

#define SUBMIT	_IOW('S', 0xe0, struct request)
#define STATUS	_IOR('S', 0xe1, struct status)

static uint64_t cells_of(const char *digits)
{
	char *cell = strdup(digits);

	for (int at = 0; at < CELLS; at++)
		cell[at] -= '0';
	return (uintptr_t)cell;
}

static int control(int fd, unsigned int command, void *argument)
{
	waiting_for("ioctl() to return");
	return ioctl(fd, command, argument);
}

static int submit(const char *digits, int ms)
{
	struct request request = { cells_of(digits), ms, 0 };
	int fd = open_device(O_RDWR);

	expect_failure(text("SUDOKU_SUBMIT, which is %#lx", SUBMIT), control(fd, SUBMIT, &request),
		       0);
	return fd;
}

static uint64_t expect_state(int fd, const char *when, uint32_t state)
{
	struct status status;

	memset(&status, 0xff, sizeof(status));
	expect_failure(text("SUDOKU_STATUS, which is %#lx", STATUS), control(fd, STATUS, &status),
		       0);
	if (status.state != state)
		fail("%s the state should be %u, and is %u", when, state, status.state);
	if (status.reserved)
		fail("the reserved field should be 0, and is %#x", status.reserved);
	return status.steps;
}

static void submits_and_tells(void)
{
	char *cell = slow_puzzle();
	uint64_t before, steps;
	int fd;

	load("");
	expect_state(open_device(O_RDONLY), "before any puzzle", IDLE);
	before = probe("steps");
	fd = submit(cell, 0);
	expect_solution("read(), after SUDOKU_SUBMIT", cell, receive(fd, 128));
	steps = expect_state(fd, "with a solution", SOLVED);
	if (steps != probe("steps") - before)
		fail("solver_step() was called %lu times, and steps is %lu",
		     probe("steps") - before,
		     steps);
	fd = submit(unsolvable_puzzle(), 0);
	expect_line("cat, after SUDOKU_SUBMIT", cat(), "unsolvable");
	expect_state(fd, "with no solution", UNSOLVABLE);

	set_probe("stall", STALL_POLITE);
	fd = submit(cell, 0);
	AWAIT(expect_state(fd, "during a search", BUSY), "steps to grow during a search");
	while_doing("With a long search, and deadline_ms = 100 in its request:");
	fd = submit(cell, 100);
	expect_line("read()", receive(fd, 128), "timeout");
	expect_state(fd, "after that", TIMEOUT);
	set_probe("stall", STALL_NONE);
}

static void trusts_nothing(void)
{
	struct request good = { cells_of(puzzle()), 0, 0 }, bad = good;
	int fd = open_device(O_RDWR);

	expect_failure("an unknown command", control(fd, _IO('S', 0xef), NULL), ENOTTY);
	expect_failure("SUDOKU_SUBMIT's number with another size",
		       control(fd, _IOW('S', 0xe0, uint64_t), &good), ENOTTY);
	expect_failure("SUDOKU_SUBMIT on a file that is open only for reading",
		       control(open_device(O_RDONLY), SUBMIT, &good), EBADF);
	expect_failure("SUDOKU_SUBMIT with a bad address", control(fd, SUBMIT, bad_address()),
		       EFAULT);
	expect_failure("SUDOKU_STATUS with a bad address", control(fd, STATUS, bad_address()),
		       EFAULT);
	bad.flags = 1u << random() % 32;
	expect_failure("a request with an unknown flag", control(fd, SUBMIT, &bad), EINVAL);
	bad = (struct request){ .cells = (uintptr_t)bad_address() - 40 };
	expect_failure("a request whose cells are not all mapped", control(fd, SUBMIT, &bad),
		       EFAULT);
	((char *)(uintptr_t)good.cells)[CELLS - 1] = 10;
	expect_failure("a request with 10 in its last cell", control(fd, SUBMIT, &good), EINVAL);
}

/* On x86-64, interrupt 0x80 is the system call of 32-bit programs, whoever raises it. */
static void serves_32_bit_programs(void)
{
#ifdef __x86_64__
	struct request *low = mmap(NULL, 4096, PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
	int fd = open_device(O_RDWR), result = 54;	/* their number for ioctl() */
	char *cell = puzzle();

	low->cells = (uintptr_t)memcpy(low + 1, (void *)cells_of(cell), CELLS);
	asm volatile("int $0x80" : "+a"(result) : "b"(fd), "c"(SUBMIT), "d"(low) :
		     "r8", "r9", "r10", "r11", "memory");
	expect_errno("SUDOKU_SUBMIT from a 32-bit program", -result, 0);
	expect_solution("read(), after that", cell, receive(fd, 128));
#else
	skip("it needs an x86-64 host");
#endif
}

static char *try_map(int fd, int pages, int protection, int offset)
{
	waiting_for("mmap() to return");
	return mmap(NULL, pages * getpagesize(), protection, MAP_SHARED, fd,
		    offset * getpagesize());
}

static char *map(int fd)
{
	char *page = try_map(fd, 1, PROT_READ, 0);

	if (page == MAP_FAILED)
		fail("mmap() of one page, to read, failed with %s", error_name(errno));
	return page;
}

static char *shown_by(const char *page)
{
	char *line = text("%081d\n", 0);

	for (int at = 0; at < CELLS; at++)
		line[at] += page[at];
	return line;
}

static void maps_the_grid(void)
{
	char *cell = slow_puzzle(), *page, *solution;
	int fd;

	set_probe("stall", STALL_POLITE);
	echo(cell);
	fd = open_device(O_RDONLY);
	page = map(fd);
	expect_line("the mapped page, before the search has got anywhere", shown_by(page), cell);
	for (int at = CELLS; at < getpagesize(); at++)
		if (page[at])
			fail("byte %d of the page should be 0, and shows the kernel's memory", at);
	set_probe("stall", STALL_NONE);
	solution = receive(fd, 128);
	expect_text("the same page, once read() has returned", shown_by(page), solution);
	close(fd);
	for (int i = 0; i < 3; i++)
		echo(full_grid());
	expect_text("the same page, after close() and other puzzles", shown_by(page), solution);
}

/* A mapping holds its file open. But the file lets go of its puzzle when it gets another. */
static void outlives_its_puzzle(void)
{
	int fd = submit(puzzle(), 0);
	char *solution = receive(fd, 128), *seen = try_map(fd, 1, PROT_READ, 0), *unseen;

	/* The page lets a driver refuse such a file, and no other file can change its puzzle. */
	if (seen == MAP_FAILED) {
		map(open_device(O_RDONLY));
		return;
	}
	unseen = map(fd);
	expect_text("the mapped page", shown_by(seen), solution);
	while_doing("After mmap(), and then more puzzles on the same file:");
	for (int i = 0; i < 8; i++) {
		send_line(fd, full_grid());
		receive(fd, 128);
		memset(malloc(1 << 18), 7, 1 << 18);	/* takes any page that was freed */
		expect_text("the same page", shown_by(seen), solution);
	}
	expect_text("a page that was mapped then, and first read now", shown_by(unseen), solution);
}

static void maps_nothing_else(void)
{
	int fd = open_device(O_RDONLY);
	char *page;

	if (try_map(fd, 2, PROT_READ, 0) != MAP_FAILED || errno != EINVAL)
		fail("mmap() of two pages should fail with EINVAL");
	if (try_map(fd, 1, PROT_READ, 1) != MAP_FAILED || errno != EINVAL)
		fail("mmap() at an offset should fail with EINVAL");
	fd = open_device(O_RDWR);
	if (try_map(fd, 1, PROT_READ | PROT_WRITE, 0) != MAP_FAILED)
		fail("mmap() for writing should fail, and succeeded");
	page = try_map(fd, 1, PROT_READ, 0);
	if (page != MAP_FAILED && !mprotect(page, 1, PROT_READ | PROT_WRITE))
		fail("mprotect() made the mapped page writable");
}

static const struct check checks[] = {
	{ submits_and_tells, "ioctl() submits a puzzle, and tells how it is going", ESSENTIAL },
	{ trusts_nothing, "it trusts nothing that it is given" },
	{ serves_32_bit_programs, "it works for 32-bit programs" },
	{ maps_the_grid, "mmap() shows the grid" },
	{ outlives_its_puzzle, "a mapping outlives its puzzle" },
	{ maps_nothing_else, "nothing more can be mapped, and nothing written" },
	{}
};

CHECKS(step11, checks);
