// SPDX-License-Identifier: GPL-2.0
/* read() and write() in ways that no shell uses them. */

#include "lib/device.h"

#include <sys/sendfile.h>
#include <sys/uio.h>

static void it_cannot_seek(void)
{
	static const int modes[] = { O_RDONLY, O_WRONLY, O_WRONLY | O_APPEND, O_RDWR };
	char byte = '\n';

	for (int i = 0; i < 4; i++) {
		int fd = open_device(modes[i]);

		CHECK_FAILS(lseek(fd, 0, SEEK_SET), ESPIPE);
		CHECK_FAILS(lseek(fd, 1, SEEK_CUR), ESPIPE);
		/* Python's shutil.copyfile() asks this of its target. */
		if ((modes[i] & O_ACCMODE) == O_WRONLY)
			CHECK_EQ(lseek(fd, 0, SEEK_CUR), 0);
		else
			CHECK_FAILS(lseek(fd, 0, SEEK_CUR), ESPIPE);
		CHECK_FAILS(pread(fd, &byte, 1, 0), ESPIPE);
		CHECK_FAILS(pwrite(fd, &byte, 1, 0), ESPIPE);
	}
}

static void it_cannot_be_mapped_or_spliced_to(void)
{
	int fd = open_device(O_RDWR), file = memfd_create("puzzle", 0);
	off_t start = 0;

	CHECK(mmap(NULL, 4096, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED && errno == ENODEV);
	send_text(file, puzzles(0, 1));
	CHECK_FAILS(sendfile(fd, file, &start, LINE), EINVAL);
	CHECK_TEXT(receive(fd), "");
}

static void an_open_for_neither_reading_nor_writing_leaves_the_sheet(void)
{
	int writer = open_device(O_WRONLY), fd;
	char byte = '\n';

	send_text(writer, puzzles(0, 1));
	fd = open_device(O_ACCMODE);
	CHECK_FAILS(read(fd, &byte, 1), EBADF);
	CHECK_FAILS(write(fd, &byte, 1), EBADF);
	CHECK_TEXT(sheet_of(0), answers(0, 1));
}

static void check_reads(int fd, size_t size, const char *want)
{
	size_t len = strlen(want), done = 0;
	char *text = calloc(1, len + size + 1);

	while (done < len) {
		size_t n = len - done < size ? len - done : size;

		CHECK_EQ(read(fd, text + done, size), n);
		done += n;
	}
	CHECK_EQ(read(fd, text + done, size), 0);
	CHECK_TEXT(text, want);
}

static void any_read_size_works(void)
{
	static const size_t sizes[] = { 1, LINE - 1, LINE, 4096, MIB };
	int writer = open_device(O_WRONLY), channel = open_device(O_RDWR);

	send_text(writer, puzzles(0, 55));
	for (int i = 0; i < 5; i++) {
		check_reads(open_device(O_RDONLY), sizes[i], answers(0, 55));
		send_text(channel, puzzles(i, 55));
		check_reads(channel, sizes[i], answers(i, 55));
	}
}

static void calls_of_no_bytes_do_nothing(void)
{
	int fd = open_device(O_RDWR);
	char byte;

	send_bytes(fd, puzzles(0, 1), 81);
	CHECK_EQ(write(fd, "\n", 0), 0);
	CHECK_EQ(read(fd, &byte, 0), 0);
	CHECK_TEXT(receive(fd), answers(0, 1));
}

static void vectors_are_cut_anywhere(void)
{
	char *in = puzzles(0, 200), *out = calloc(200, LINE + 1);
	struct iovec from[] = { { in, 1 }, { NULL, 0 }, { in + 1, 9000 }, { in + 9001, 7399 } };
	struct iovec to[] = { { out, 5000 }, { NULL, 0 }, { out + 5000, 11500 } };
	int fd = open_device(O_RDWR);

	CHECK_EQ(writev(fd, from, 4), 200 * LINE);
	CHECK_EQ(readv(fd, to, 3), 200 * LINE);
	CHECK_TEXT(out, answers(0, 200));
}

static void a_vector_is_one_write(void)
{
	struct iovec from[] = { { "@nonsense\n", 10 }, { puzzles(0, 1), LINE } };
	int fd = open_device(O_RDWR);

	send_text(fd, "@errors=fail\n");
	CHECK_EQ(writev(fd, from, 2), 10 + LINE);
	CHECK_FAILS(writev(fd, from, 1), EINVAL);
}

static void a_read_that_faults_consumes_nothing(void)
{
	int writer = open_device(O_WRONLY);
	int fds[] = { open_device(O_RDONLY), open_device(O_RDWR) };

	send_text(writer, puzzles(0, 120));
	send_text(fds[1], puzzles(0, 120));
	for (int i = 0; i < 2; i++) {
		for (size_t room = 0; room < 120 * LINE; room += 3001)
			CHECK_FAILS(read(fds[i], before_a_hole(room), 120 * LINE), EFAULT);
		CHECK_TEXT(receive(fds[i]), answers(0, 120));
	}
}

static void a_write_that_faults_tells_how_far_it_got(void)
{
	char *text = puzzles(0, 150);
	int fd = open_device(O_RDWR);

	CHECK_FAILS(write(fd, before_a_hole(0), LINE), EFAULT);
	for (ssize_t room = 1000; room < 150 * LINE; room += 2777) {
		ssize_t n = write(fd, memcpy(before_a_hole(room), text, room), 150 * LINE);

		CHECK(n > 0 && n <= room);
		send_text(fd, text + n);
		CHECK_TEXT(receive(fd), answers(0, 150));
	}
}

static void a_read_ends_a_line_that_completes_a_puzzle(void)
{
	int fd = open_device(O_RDWR);

	send_bytes(fd, puzzles(0, 1), 81);
	CHECK_TEXT(receive(fd), answers(0, 1));
	send_text(fd, " rated 1.2");
	CHECK_TEXT(receive(fd), "");
	send_text(fd, join("\n", puzzles(1, 1)));
	CHECK_TEXT(receive(fd), answers(1, 1));
}

static void a_read_never_ends_an_incomplete_puzzle(void)
{
	char *text = puzzles(0, 1);
	int fd = open_device(O_RDWR);

	for (int i = 0; i < 81; i++) {
		CHECK_TEXT(receive(fd), "");
		send_bytes(fd, text + i, 1);
	}
	CHECK_TEXT(receive(fd), answers(0, 1));
}

static void only_the_last_close_ends_a_line_of_a_sheet(void)
{
	int fd = open_device(O_WRONLY), copy = dup(fd);

	send_bytes(fd, puzzles(0, 1), 81);
	close(fd);
	CHECK_TEXT(sheet_of(0), "");
	close(copy);
	CHECK_TEXT(sheet_of(0), answers(0, 1));
}

static void a_file_belongs_to_who_opened_it(void)
{
	int alice = open_as(ALICE, O_WRONLY);

	CHECK(!seteuid(BOB));
	send_text(alice, puzzles(0, 1));
	CHECK(!seteuid(0));
	CHECK_TEXT(sheet_of(ALICE), answers(0, 1));
	CHECK_TEXT(sheet_of(BOB), "");
}

int main(void)
{
	RUN(it_cannot_seek);
	RUN(it_cannot_be_mapped_or_spliced_to);
	RUN(an_open_for_neither_reading_nor_writing_leaves_the_sheet);
	RUN(any_read_size_works);
	RUN(calls_of_no_bytes_do_nothing);
	RUN(vectors_are_cut_anywhere);
	RUN(a_vector_is_one_write);
	RUN(a_read_that_faults_consumes_nothing);
	RUN(a_write_that_faults_tells_how_far_it_got);
	RUN(a_read_ends_a_line_that_completes_a_puzzle);
	RUN(a_read_never_ends_an_incomplete_puzzle);
	RUN(only_the_last_close_ends_a_line_of_a_sheet);
	RUN(a_file_belongs_to_who_opened_it);
	return done_testing();
}
