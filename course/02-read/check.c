// SPDX-License-Identifier: GPL-2.0
#include "check.h"

static char *load_a_puzzle(void)
{
	char *cell = puzzle();

	load(text("puzzle=%s", cell));
	return cell;
}

static void comes_and_goes(void)
{
	struct stat device;

	if (stat(DEVICE, &device) || !S_ISCHR(device.st_mode))
		fail("after insmod there should be a character device " DEVICE);
	if ((device.st_mode & 0777) != 0666)
		fail(DEVICE " should have mode 0666, and has %04o", device.st_mode & 0777);
	unload();
	if (!access(DEVICE, F_OK))
		fail(DEVICE " is still there after rmmod, and leads to code that is gone");
	if (try_load("puzzle=bad") && !access(DEVICE, F_OK))
		fail(DEVICE " is there after a failed insmod, and leads to code that is gone");
}

static void reads_in_any_pieces(void)
{
	char *cell = load_a_puzzle();
	const size_t pieces[] = { 1, 2 + random() % 70, CELLS };

	expect_line("cat " DEVICE, cat(), cell);
	for (int i = 0; i < 3; i++)
		expect_line(text("reading %zu bytes at a time", pieces[i]),
			    receive(open_device(O_RDONLY), pieces[i]), cell);
}

static void has_separate_positions(void)
{
	int first = open_device(O_RDONLY), offset = 1 + random() % 70;
	char *whole = cat(), start[128] = "", rest[128] = "";
	ssize_t got = try_read(first, start, 10);

	expect_text("cat, while another file is half read", cat(), whole);
	expect_text("the rest of that file", receive(first, 128), whole + (got < 0 ? 0 : got));
	got = pread(first, rest, sizeof(rest) - 1, offset);
	if (got <= 0 || strncmp(rest, whole + offset, got))
		expect_text(text("pread() at offset %d", offset), rest, whole + offset);
	got = pread(first, rest, sizeof(rest), 100 + random() % 1000);
	if (got)
		fail("pread() past the end should return 0, and returned %zd", got);
}

static void refuses_a_bad_buffer(void)
{
	int fd = open_device(O_RDONLY);

	expect_failure("read() into memory that is not mapped", try_read(fd, bad_address(), 82),
		       EFAULT);
	expect_text("the next read(), which should start where that one did", receive(fd, 128),
		    cat());
}

static void stays_loaded_while_open(void)
{
	open_device(O_RDONLY);
	if (!atoi(read_file("/sys/module/sudoku/refcnt")))
		fail("a file is open, and yet the module counts no user, so rmmod would remove it");
}

static const struct check checks[] = {
	{ comes_and_goes, "the device is there for just as long as the module", ESSENTIAL },
	{ reads_in_any_pieces, "reads of any size give the puzzle, and then end" },
	{ has_separate_positions, "each open file has its own position" },
	{ refuses_a_bad_buffer, "a bad buffer gets EFAULT" },
	{ stays_loaded_while_open, "an open file keeps the module loaded" },
	{}
};

CHECKS(step2, checks);
