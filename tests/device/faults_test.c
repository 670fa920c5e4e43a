// SPDX-License-Identifier: GPL-2.0
/*
 * Fail each allocation and each user copy in turn. A caller that tries again
 * must get each answer exactly once. After the run, kmemleak looks for leaks.
 *
 * test-kernels: debug
 */

#include "lib/device.h"

#include <linux/securebits.h>
#include <sys/prctl.h>

#define FAILSLAB	"/sys/kernel/debug/failslab/"
#define FAIL_PAGE_ALLOC	"/sys/kernel/debug/fail_page_alloc/"

#define EMPTY_ROWS	"000000000\n000000000\n000000000\n000000000\n000000000\n" \
			"000000000\n000000000\n000000000\n000000000\n"

static int fail_nth;		/* the open file /proc/self/fail-nth */
static int countdown;		/* to the fault, over all the calls of a session */
static int errors[EHWPOISON];	/* how often each errno was seen */

/* Enough for two chunks of input and three blocks, with each kind of answer. */
static char *input, *output;

static void set_countdown(int value)
{
	char text[16];

	/* The countdown may run out in this very call, which stops it as well. */
	CHECK(pwrite(fail_nth, text, sprintf(text, "%d", value), 0) > 0 || !value);
}

/* Stops the countdown, so that only calls of the device are failed. */
static long after_call(long result)
{
	int error = errno;
	char text[16] = "1";	/* what it was, if it runs out in this read */

	CHECK(pread(fail_nth, text, sizeof(text) - 1, 0) > 0 || errno == EFAULT);
	set_countdown(0);
	countdown = atoi(text);
	errno = error;
	if (result < 0) {
		CHECK(!countdown && (errno == ENOMEM || errno == EFAULT));
		errors[errno]++;
	}
	return result;
}

#define FAULTY(call)	(set_countdown(countdown), after_call(call))

static int faulty_open(int flags)
{
	char *before = sheet_of(ALICE);
	int fd;

	while ((fd = FAULTY(open(DEVICE, flags))) < 0)
		CHECK_TEXT(sheet_of(ALICE), before);
	return fd;
}

static void faulty_send(int fd, const char *text)
{
	while (*text) {
		ssize_t n = FAULTY(write(fd, text, strlen(text)));

		text += n > 0 ? n : 0;
	}
}

static char *faulty_receive(int fd)
{
	static char text[32768];
	size_t len = 0;
	ssize_t n;

	memset(text, 0, sizeof(text));
	while ((n = FAULTY(read(fd, text + len, 5000))))
		len += n > 0 ? n : 0;
	text[len] = 0;
	return text;
}

static void write_a_sheet(int flags, const char *expected)
{
	int fd = faulty_open(flags);

	faulty_send(fd, input);
	CHECK(!FAULTY(close(fd)));
	fd = faulty_open(O_RDONLY);
	CHECK_TEXT(faulty_receive(fd), expected);
	CHECK(!FAULTY(close(fd)));
}

static void give_alice_a_sheet(void)
{
	int fd = open_device(O_WRONLY);

	send_text(fd, puzzles(999, 1));
	close(fd);
}

static void first_session(void)
{
	write_a_sheet(O_WRONLY, output);
}

static void replacing_session(void)
{
	give_alice_a_sheet();
	write_a_sheet(O_WRONLY, output);
}

static void appending_session(void)
{
	give_alice_a_sheet();
	write_a_sheet(O_WRONLY | O_APPEND, join(answers(999, 1), output));
}

/* The close has to allocate both its work space and a block. If it cannot, it says so. */
static void last_line_session(void)
{
	int fd = open_device(O_WRONLY);

	send_bytes(fd, puzzles(0, 1), 81);
	CHECK(!FAULTY(close(fd)));
	if (strcmp(sheet_of(ALICE), answers(0, 1))) {
		CHECK(!countdown);
		CHECK_TEXT(sheet_of(ALICE),
			   "invalid: line 1: the input was cut off because memory is short\n");
	}
}

static void channel_session(void)
{
	int fd = faulty_open(O_RDWR);

	faulty_send(fd, input);
	CHECK_TEXT(faulty_receive(fd), output);
	faulty_send(fd, strndup(puzzles(0, 1), 81));
	CHECK_TEXT(faulty_receive(fd), answers(0, 1));
	CHECK(!FAULTY(close(fd)));
}

static void ioctl_session(void)
{
	int fd = faulty_open(O_RDONLY);
	struct sudoku_job jobs[3];

	fill_jobs(jobs, 0, 3);
	for (int done = 0; done < 3;) {
		int n = FAULTY(solve(fd, jobs + done, 3 - done, SUDOKU_MODE_ANY, 0));

		done += n > 0 ? n : 0;
	}
	CHECK(jobs_are_solved(jobs, 0, 3));
	CHECK(!FAULTY(close(fd)));
}

/* Fails the first thing in one session, the second in the next, until none is left. */
static void fail_in_turn(void (*session)(void))
{
	int n = 0;

	fail_nth = open("/proc/self/fail-nth", O_RDWR);
	CHECK(fail_nth >= 0 && !mlockall(MCL_CURRENT | MCL_FUTURE) && !seteuid(ALICE));
	do {
		countdown = ++n;
		session();
		close(open_device(O_WRONLY));
		CHECK_EQ(bytes_held(), 0);
	} while (!countdown);
	dprintf(1, "# %d faults; %d gave ENOMEM and %d EFAULT\n",
		n - 1, errors[ENOMEM], errors[EFAULT]);
	CHECK(n > 1);
	CHECK(session == last_line_session || (errors[ENOMEM] && errors[EFAULT]));
}

static void a_first_sheet(void)
{
	fail_in_turn(first_session);
}

static void a_sheet_that_replaces_another(void)
{
	fail_in_turn(replacing_session);
}

static void appending_to_a_sheet(void)
{
	fail_in_turn(appending_session);
}

static void a_last_line_at_close(void)
{
	fail_in_turn(last_line_session);
}

static void a_channel(void)
{
	fail_in_turn(channel_session);
}

static void the_ioctl(void)
{
	fail_in_turn(ioctl_session);
}

/* One fault alone is absorbed by the tables of users. Several leave them half grown. */
static void many_faults_at_once_in_open(void)
{
	int mark = open("/proc/self/make-it-fail", O_WRONLY), opened = 0, failed = 0;

	write_file(FAILSLAB "task-filter", "1");
	write_file(FAILSLAB "times", "-1");
	write_file(FAILSLAB "probability", "30");
	for (uid_t uid = 1; opened < 20 || failed < 200; uid += 5000011) {
		int fd;

		CHECK(!seteuid(uid));
		send_text(mark, "1");
		fd = open(DEVICE, O_WRONLY);
		CHECK(fd >= 0 || errno == ENOMEM);
		send_text(mark, "0");
		CHECK(!seteuid(0));
		opened += fd >= 0;
		failed += fd < 0;
		close(fd);
	}
	write_file(FAILSLAB "probability", "0");
	write_file(FAILSLAB "task-filter", "0");
}

/* The answers that a run without faults gets. */
static void make_texts(void)
{
	int fd = open_device(O_RDWR);

	CHECK(asprintf(&input, "#%8000s\n%s@nonsense\n%s\n@smallest %s%s\n@count=1\n%s@smallest %s",
		       "", puzzles(0, 4), "@format=boxed @all=13 " EMPTY, answers(4, 12),
		       "@format=line @all=2 " EMPTY, EMPTY_ROWS EMPTY_ROWS, puzzles(16, 1)) > 0);
	send_text(fd, input);
	output = receive(fd);
	CHECK(!strncmp(output, answers(0, 4), 4 * LINE) && strstr(output, "total: 13+\n"));
	CHECK_TEXT(strstr(output, "total: 2+\n") ?: "",
		   join("total: 2+\n1+\n1+\n", answers(16, 1)));
	close(fd);
}

int main(void)
{
	if (access(FAILSLAB, F_OK))
		skip("this kernel has no fault injection");
	/* By default an allocation that may sleep, as ours all may, is never failed. */
	write_file(FAILSLAB "ignore-gfp-wait", "0");
	write_file(FAILSLAB "verbose", "0");
	write_file(FAIL_PAGE_ALLOC "ignore-gfp-wait", "0");
	write_file(FAIL_PAGE_ALLOC "ignore-gfp-highmem", "0");
	write_file(FAIL_PAGE_ALLOC "min-order", "0");
	write_file(FAIL_PAGE_ALLOC "verbose", "0");
	write_file("/sys/kernel/debug/fail_usercopy/verbose", "0");
	/* Other users keep root's capabilities, to inject faults and to read the counters. */
	CHECK(!prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP));
	make_texts();

	RUN(a_first_sheet);
	RUN(a_sheet_that_replaces_another);
	RUN(appending_to_a_sheet);
	RUN(a_last_line_at_close);
	RUN(a_channel);
	RUN(the_ioctl);
	RUN(many_faults_at_once_in_open);
	return done_testing();
}
