// SPDX-License-Identifier: GPL-2.0
/*
 * stress_test [SECONDS]: 64 tasks of 8 users do everything at once, under a
 * timer's signals, while root tries to unload the module.
 *
 * Each task has its own range of numbered puzzles, so any answer can be traced
 * to the task that asked for it. Every task does each kind of job once, and then
 * random ones until the time is up.
 *
 * test-kernels: uml debug kcsan 6.1 7.3 i386 arm64
 * test-timeout: 900
 */

#include "lib/device.h"

#include <stdatomic.h>
#include <time.h>

#define USERS		8
#define TEAM		8	/* the tasks of one user */
#define TASKS		(USERS * TEAM)
#define RANGE		(NUMBERS / TASKS)
#define FIRST_UID	2000
#define HOARD		256	/* the blocks in 1 MiB */
#define BATCH		120	/* at most; enough for several chunks and blocks */

/* What the tasks share. */
static struct {
	atomic_bool stop;
	atomic_long jobs;
	atomic_long checked;
	atomic_long signals;
	atomic_long refusals;
	/* For each user, the replacements of the sheet that have begun and ended. */
	atomic_int begun[USERS];
	atomic_int ended[USERS];
	/* For each number, its writes to a shared channel less its reads. */
	atomic_int balance[NUMBERS];
} *shared;

/* Each user has a channel that all the team inherits. */
static int team_channels[USERS];
static int hoard[HOARD];
static int task, user, seconds;
/* The tasks start together, when this pipe is closed. */
static int gate[2];

static int below(int bound)
{
	return random() % bound;
}

/* The first of @count numbers in a row, out of this task's range. */
static int own_numbers(int count)
{
	return task * RANGE + below(RANGE - count);
}

/* Writes in random pieces. The whole text is taken, as no team nears its limit. */
static void send_pieces(int fd, const char *text, size_t len)
{
	while (len) {
		size_t piece = 1 + below(below(2) ? 100 : 12000);

		piece = piece < len ? piece : len;
		send_bytes(fd, text, piece);
		text += piece;
		len -= piece;
	}
}

static void send_puzzles(int fd, int first, int count)
{
	char *text = puzzles(first, count);

	send_pieces(fd, text, count * LINE - below(2));	/* perhaps no last newline */
	free(text);
}

/* Checks that what is waiting is answers in a row from @first, and counts them. */
static int receive_run(int fd, int first)
{
	char *got = receive(fd), *want = answers(first, strlen(got) / LINE);
	int count = strlen(got) / LINE;

	CHECK_TEXT(got, want);
	free(got);
	free(want);
	shared->checked += count;
	return count;
}

static void use_a_private_channel(void)
{
	int fd = open_device(O_RDWR), count = 1 + below(BATCH), first = own_numbers(count);

	CHECK(!(poll_now(fd) & POLLIN));
	send_puzzles(fd, first, count);
	CHECK(poll_now(fd) & POLLIN);
	CHECK_EQ(receive_run(fd, first), count);
	close(fd);
}

/* A child writes while its parent reads, and is perhaps killed on the way. */
static void use_a_forked_channel(void)
{
	struct pollfd file = { .fd = open_device(O_RDWR), .events = POLLIN };
	int first = own_numbers(BATCH), wanted = below(2) ? BATCH : below(BATCH), got = 0, status;
	pid_t writer = fork_child();

	if (!writer) {
		send_puzzles(file.fd, first, BATCH);
		_exit(0);
	}
	while (got < wanted) {
		CHECK_EQ(TEMP_FAILURE_RETRY(poll(&file, 1, -1)), 1);
		got += receive_run(file.fd, first + got);
	}
	kill(writer, SIGKILL);
	status = wait_status(writer);
	got += receive_run(file.fd, first + got);
	CHECK(status == SIGKILL ? got <= BATCH : !status && got == BATCH);
	close(file.fd);
}

static void take_from_team_channel(int team, const char *text)
{
	for (; *text; text += LINE) {
		int number = number_of(text);

		CHECK(number >= 0 && number / RANGE / TEAM == team);
		CHECK(shared->balance[number]-- > 0);
		shared->checked++;
	}
}

/* Lines are written and read whole, so that the team's cannot get mixed up. */
static void use_the_team_channel(void)
{
	char text[12 * LINE + 1] = "";

	for (int i = below(10); i >= 0; i--) {
		int number = own_numbers(1);
		char *line = puzzles(number, 1);

		shared->balance[number]++;
		CHECK_EQ(TEMP_FAILURE_RETRY(write(team_channels[user], line, LINE)), LINE);
		free(line);
	}
	CHECK(TEMP_FAILURE_RETRY(read(team_channels[user], text, 12 * LINE)) >= 0);
	take_from_team_channel(user, text);
}

/*
 * Checks that the sheet holds only this team's answers, and each task's in the
 * order that they were asked. Returns the number that this task's lead up to.
 */
static int check_sheet(int fd)
{
	char *text = receive(fd);
	int next[TEAM];

	memset(next, -1, sizeof(next));
	for (char *line = text; *line; line += LINE) {
		int number = number_of(line), *place;

		CHECK(number >= 0 && number / RANGE / TEAM == user);
		place = &next[number / RANGE % TEAM];
		CHECK(*place < 0 || *place == number % RANGE);
		*place = (number + 1) % RANGE;
		shared->checked++;
	}
	free(text);
	return next[task % TEAM];
}

/* A task's puzzles for sheets go round its range in order. */
static void write_the_sheet(bool replace)
{
	static int next;
	int count = 1 + below(BATCH / 2), ended = shared->ended[user], writer, reader, reached;
	bool undisturbed;

	count = count < RANGE - next ? count : RANGE - next;
	shared->begun[user] += replace;
	writer = open_device(O_WRONLY | (replace ? 0 : O_APPEND));
	shared->ended[user] += replace;
	reader = open_device(O_RDONLY);
	undisturbed = shared->begun[user] == ended + replace;

	send_puzzles(writer, task * RANGE + next, count);
	next = (next + count) % RANGE;
	close(writer);

	/* The reader may have a newer sheet than the writer, with nothing of this task's. */
	reached = check_sheet(reader);
	CHECK(reached == next || (reached < 0 && !undisturbed));
	close(reader);
}

static void replace_the_sheet(void)
{
	write_the_sheet(true);
}

static void append_to_the_sheet(void)
{
	write_the_sheet(false);
}

/* On the shared file, where the team's interrupted searches meet. */
static void use_the_ioctl(void)
{
	int count = 2 + below(20), first = own_numbers(count), limit = 100 + below(3);
	struct sudoku_job jobs[22];

	fill_jobs(jobs, first, count);
	memset(jobs[0].puzzle, 0, SUDOKU_CELLS);
	for (int done = 0, n; done < count; done += n) {
		n = TEMP_FAILURE_RETRY(solve(team_channels[user], jobs + done, count - done,
					     SUDOKU_MODE_COUNT, limit));
		CHECK(n > 0);
	}
	CHECK_EQ(jobs[0].count, limit);
	CHECK(jobs_are_solved(jobs + 1, first + 1, count - 1));
	shared->checked += count;
}

static void ask_for_a_list(void)
{
	static const char total[] = "total: 60+\n";
	int fd = open_device(O_RDWR);
	char *text;

	send_text(fd, "@all=60 " EMPTY "\n");
	text = receive(fd);
	CHECK_EQ(strlen(text), 60 * LINE + strlen(total));
	CHECK_TEXT(text + 60 * LINE, total);
	free(text);
	close(fd);
	shared->checked++;
}

static void (* const jobs[])(void) = {
	use_a_private_channel, use_a_forked_channel, use_the_team_channel,
	replace_the_sheet, append_to_the_sheet, use_the_ioctl, ask_for_a_list,
};

#define KINDS	((int)(sizeof(jobs) / sizeof(*jobs)))

static void run_task(void)
{
	for (int i = 0; i < KINDS || !shared->stop; i++) {
		jobs[i < KINDS ? (task + i) % KINDS : below(KINDS)]();
		shared->jobs++;
	}
}

/* One more user hovers at the limit, with a block for each of many channels. */
static void run_hog(void)
{
	int spare = open_device(O_RDWR);
	char *line = puzzles(0, 1);

	do {
		int fd = hoard[below(HOARD)];

		CHECK_FAILS(write(spare, line, LINE), ENOSPC);
		CHECK_EQ(poll_now(spare), 0);
		CHECK_EQ(receive_run(fd, 0), 1);
		CHECK_EQ(poll_now(spare), POLLOUT);
		send_text(fd, line);
		shared->refusals++;
	} while (!shared->stop);
}

static void start_task(void (*run)(void))
{
	char byte;

	if (fork_child())
		return;
	close(gate[1]);
	CHECK_EQ(read(gate[0], &byte, 1), 0);
	srandom(task + 1);
	CHECK(!setuid(FIRST_UID + user));
	start_timer(100, task % 2 ? SA_RESTART : 0);
	run();
	shared->signals += signals_caught;
	_exit(0);
}

static void start_hog(void)
{
	for (int i = 0; i < HOARD; i++) {
		hoard[i] = open_as(FIRST_UID + user, O_RDWR);
		send_text(hoard[i], puzzles(0, 1));
	}
	start_task(run_hog);
	for (int i = 0; i < HOARD; i++)
		close(hoard[i]);
}

/* Root meddles until the time is up, or a task fails. */
static void supervise(void)
{
	time_t end = time(NULL) + seconds;
	int running = TASKS + 1, failed = 0, status;

	shared->stop = !seconds;
	close(gate[1]);
	while (running) {
		CHECK_FAILS(unload_module(), EWOULDBLOCK);
		CHECK(bytes_held() >= 0 && read_number(COUNTERS "puzzles", "") >= 0);
		write_file(PARAMETERS "total_limit_mb", below(2) ? "64" : "65");
		write_file(PARAMETERS "max_guesses", below(2) ? "1000000" : "2000000");
		for (; waitpid(-1, &status, WNOHANG) > 0; running--)
			failed += !!status;
		shared->stop = failed || time(NULL) >= end;
		usleep(50000);
	}
	CHECK_EQ(failed, 0);
}

static void no_answer_is_lost_doubled_torn_or_seen_by_another_user(void)
{
	shared = shared_memory(sizeof(*shared));
	CHECK(!pipe(gate));
	write_file(PARAMETERS "user_limit_mb", "1");
	for (user = 0; user < USERS; user++) {
		team_channels[user] = open_as(FIRST_UID + user, O_RDWR);
		for (task = user * TEAM; task < (user + 1) * TEAM; task++)
			start_task(run_task);
	}
	start_hog();
	supervise();

	for (user = 0; user < USERS; user++) {
		take_from_team_channel(user, receive(team_channels[user]));
		close(open_as(FIRST_UID + user, O_WRONLY));
	}
	for (int number = 0; number < NUMBERS; number++)
		CHECK_EQ(shared->balance[number], 0);
	CHECK_EQ(bytes_held(), 0);
	dprintf(1, "# %ld jobs, %ld answers checked, %ld signals, %ld times at a limit\n",
		shared->jobs, shared->checked, shared->signals, shared->refusals);
}

int main(int argc, char **argv)
{
	if (argc > 1)
		seconds = atoi(argv[1]);
	RUN(no_answer_is_lost_doubled_torn_or_seen_by_another_user);
	return done_testing();
}
