// SPDX-License-Identifier: GPL-2.0
/*
 * The batch call, used well and badly.
 *
 * test-compat: yes
 */

#include "lib/device.h"

#include <limits.h>
#include <stddef.h>

#define JOB	sizeof(struct sudoku_job)

static int fd;

static bool all_are(const void *memory, size_t len, unsigned char value)
{
	const unsigned char *bytes = memory;

	while (len && bytes[len - 1] == value)
		len--;
	return !len;
}

static bool untouched(const struct sudoku_job *job)
{
	return all_are(job->solution, JOB - SUDOKU_CELLS, 0xff);
}

/* A job whose grid is empty but for its first @count cells. */
static struct sudoku_job sparse_job(const __u8 *cells, size_t count)
{
	struct sudoku_job job;

	memset(&job, 0xff, JOB);
	for (size_t i = 0; i < SUDOKU_CELLS; i++)
		job.puzzle[i] = i < count ? cells[i] : 0;
	return job;
}

static void the_layout_is_fixed(void)
{
	CHECK_EQ(SUDOKU_IOC_SOLVE, 0x4020b900);
	CHECK_EQ(JOB, 184);
	CHECK_EQ(offsetof(struct sudoku_job, status), 162);
	CHECK_EQ(offsetof(struct sudoku_job, count), 168);
	CHECK_EQ(offsetof(struct sudoku_batch, limit), 16);
}

static void every_mode_solves_a_batch(void)
{
	struct sudoku_job jobs[11];

	for (int mode = SUDOKU_MODE_SMALLEST; mode <= SUDOKU_MODE_COUNT; mode++) {
		fill_jobs(jobs, mode, 11);
		CHECK_EQ(solve(fd, jobs, 10, mode, 0), 10);
		CHECK(jobs_are_solved(jobs, mode, 10));
		CHECK(untouched(&jobs[10]));
	}
	CHECK_EQ(solve(fd, NULL, 0, SUDOKU_MODE_ANY, 0), 0);
}

static void the_modes_differ_on_several_solutions(void)
{
	struct sudoku_job job = sparse_job(NULL, 0);

	CHECK_EQ(solve(fd, &job, 1, SUDOKU_MODE_SMALLEST, 0), 1);
	CHECK(job.status == SUDOKU_SOLVED && job.count == 2 && job.guesses > 0);
	CHECK(!memcmp(job.solution, "\1\2\3\4\5\6\7\10\11\4\5\6\7\10\11\1\2\3", 18));
	CHECK_EQ(solve(fd, &job, 1, SUDOKU_MODE_ANY, 0), 1);
	CHECK(job.status == SUDOKU_SOLVED && job.count == 1);
	CHECK_EQ(solve(fd, &job, 1, SUDOKU_MODE_UNIQUE, 0), 1);
	CHECK(job.status == SUDOKU_MULTIPLE && job.count == 2);
	CHECK(!memchr(job.solution, 0, SUDOKU_CELLS));
	CHECK_EQ(solve(fd, &job, 1, SUDOKU_MODE_COUNT, 77), 1);
	CHECK(job.status == SUDOKU_SOLVED && job.count == 77);
}

/* The job before it leaves a solution in the kernel's memory, which must stay there. */
static void check_verdict(struct sudoku_job job, int status)
{
	struct sudoku_job jobs[3];

	fill_jobs(jobs, 0, 3);
	jobs[1] = job;
	CHECK_EQ(solve(fd, jobs, 3, SUDOKU_MODE_SMALLEST, 0), 3);
	CHECK_EQ(jobs[1].status, status);
	CHECK(!memcmp(jobs[1].puzzle, job.puzzle, SUDOKU_CELLS));
	CHECK(all_are(jobs[1].solution, SUDOKU_CELLS, 0));
	CHECK(!jobs[1].count && !jobs[1].reserved);
	CHECK(jobs_are_solved(jobs, 0, 1) && jobs_are_solved(jobs + 2, 2, 1));
}

static void a_job_without_a_solution_does_not_stop_the_batch(void)
{
	check_verdict(sparse_job((__u8[]){ 5, 5 }, 2), SUDOKU_INVALID);
	check_verdict(sparse_job((__u8[]){ 1, 2, 3, 4, 5, 6, 7, 8, [17] = 9 }, 18),
		      SUDOKU_UNSOLVABLE);
}

static void a_cell_above_9_is_invalid(void)
{
	for (int value = 10; value < 256; value++) {
		struct sudoku_job job = sparse_job(NULL, 0);

		job.puzzle[value % SUDOKU_CELLS] = value;
		check_verdict(job, SUDOKU_INVALID);
	}
}

static void a_search_stops_at_max_guesses(void)
{
	struct sudoku_job job = sparse_job(NULL, 0);

	write_file(PARAMETERS "max_guesses", "5");
	CHECK_EQ(solve(fd, &job, 1, SUDOKU_MODE_ANY, 0), 1);
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	CHECK(job.status == SUDOKU_GAVE_UP && job.guesses == 5);
	CHECK(all_are(job.solution, SUDOKU_CELLS, 0));
}

static void unknown_flags_modes_and_sizes_are_refused(void)
{
	struct sudoku_job job = sparse_job(NULL, 0);
	struct sudoku_batch batch = { .jobs = (uintptr_t)&job, .nr_jobs = 1 };

	for (batch.flags = 1; batch.flags; batch.flags <<= 1)
		CHECK_FAILS(ioctl(fd, SUDOKU_IOC_SOLVE, &batch), EINVAL);
	CHECK_FAILS(solve(fd, &job, 1, SUDOKU_MODE_COUNT + 1, 0), EINVAL);
	CHECK_FAILS(solve(fd, &job, 1, -1, 0), EINVAL);
	CHECK_FAILS(solve(fd, &job, INT_MAX + 1U, SUDOKU_MODE_ANY, 0), EINVAL);
	CHECK_FAILS(solve(fd, &job, UINT_MAX, SUDOKU_MODE_ANY, 0), EINVAL);
	CHECK(untouched(&job));
}

static void other_commands_are_refused(void)
{
	struct sudoku_batch batch = {};

	CHECK_FAILS(ioctl(fd, SUDOKU_IOC_SOLVE + 1, &batch), ENOTTY);
	CHECK_FAILS(ioctl(fd, _IOW(0xB9, 0, __u64), &batch), ENOTTY);
	CHECK_FAILS(ioctl(fd, _IOWR(0xB9, 0, struct sudoku_batch), &batch), ENOTTY);
	CHECK(!isatty(fd) && errno == ENOTTY);
}

static void bad_pointers_are_refused(void)
{
	struct sudoku_job *job = before_a_hole(getpagesize());
	const __u64 bad[] = { 0, (uintptr_t)job | 1ULL << 55, -JOB / 2, -1ULL };

	CHECK_FAILS(ioctl(fd, SUDOKU_IOC_SOLVE, NULL), EFAULT);
	CHECK_FAILS(ioctl(fd, SUDOKU_IOC_SOLVE, before_a_hole(31)), EFAULT);
	for (int i = 0; i < 4; i++) {
		struct sudoku_batch batch = { .jobs = bad[i], .nr_jobs = 1 };

		CHECK_FAILS(ioctl(fd, SUDOKU_IOC_SOLVE, &batch), EFAULT);
	}
	CHECK_FAILS(solve(fd, before_a_hole(80), 1, SUDOKU_MODE_ANY, 0), EFAULT);
	CHECK_FAILS(solve(fd, before_a_hole(JOB - 8), 1, SUDOKU_MODE_ANY, 0), EFAULT);
	CHECK(!mprotect(job, JOB, PROT_READ));
	CHECK_FAILS(solve(fd, job, 1, SUDOKU_MODE_ANY, 0), EFAULT);
}

static void a_fault_in_the_middle_gives_a_short_count(void)
{
	struct sudoku_job *jobs = before_a_hole(5 * JOB);

	fill_jobs(jobs, 0, 5);
	CHECK_EQ(solve(fd, jobs, INT_MAX, SUDOKU_MODE_ANY, 0), 5);
	CHECK(jobs_are_solved(jobs, 0, 5));
}

static void a_signal_in_the_middle_gives_a_short_count(void)
{
	struct sudoku_job jobs[5];
	int done = 0, n;

	fill_jobs(jobs, 0, 5);
	jobs[3] = sparse_job(NULL, 0);
	start_timer(10, 0);
	while (done < 3) {
		n = solve(fd, jobs + done, 5 - done, SUDOKU_MODE_COUNT, -1);
		CHECK(n > 0 || errno == EINTR);
		done += n > 0 ? n : 0;
	}
	CHECK_EQ(done, 3);
	CHECK_FAILS(solve(fd, jobs + 3, 2, SUDOKU_MODE_COUNT, -1), EINTR);
	CHECK(jobs_are_solved(jobs, 0, 3) && untouched(&jobs[3]) && untouched(&jobs[4]));

	/* The search that was stopped is not taken for another. */
	CHECK_EQ(TEMP_FAILURE_RETRY(solve(fd, jobs + 4, 1, SUDOKU_MODE_COUNT, -1)), 1);
	CHECK(jobs_are_solved(jobs + 4, 4, 1));
	CHECK_FAILS(solve(fd, jobs + 3, 1, SUDOKU_MODE_COUNT, -1), EINTR);
}

/* The job doubles until it is many of the timer's periods long, whatever the machine's speed. */
static void a_long_job_ends_under_a_periodic_timer(void)
{
	struct sudoku_job job = sparse_job(NULL, 0);

	start_timer(10, 0);
	for (__u64 limit = 500, rounds = 0; rounds < 4; limit *= 2) {
		signals_caught = 0;
		while (solve(fd, &job, 1, SUDOKU_MODE_COUNT, limit) != 1)
			CHECK(errno == EINTR && signals_caught < 3000);
		CHECK_EQ(job.count, limit);
		rounds += signals_caught >= 2;
	}
}

static void it_leaves_sheets_and_channels_alone(void)
{
	int fds[] = { open_device(O_WRONLY), open_device(O_RDWR) };
	char *text = puzzles(0, 2);
	struct sudoku_job job;

	for (int i = 0; i < 2; i++) {
		send_bytes(fds[i], text, 100);
		fill_jobs(&job, 9, 1);
		CHECK_EQ(solve(fds[i], &job, 1, SUDOKU_MODE_ANY, 0), 1);
		CHECK(jobs_are_solved(&job, 9, 1));
		send_text(fds[i], text + 100);
	}
	CHECK_TEXT(sheet_of(0), answers(0, 2));
	CHECK_TEXT(receive(fds[1]), answers(0, 2));
}

int main(void)
{
	fd = open_as(ALICE, O_RDONLY);
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	RUN(the_layout_is_fixed);
	RUN(every_mode_solves_a_batch);
	RUN(the_modes_differ_on_several_solutions);
	RUN(a_job_without_a_solution_does_not_stop_the_batch);
	RUN(a_cell_above_9_is_invalid);
	RUN(a_search_stops_at_max_guesses);
	RUN(unknown_flags_modes_and_sizes_are_refused);
	RUN(other_commands_are_refused);
	RUN(bad_pointers_are_refused);
	RUN(a_fault_in_the_middle_gives_a_short_count);
	RUN(a_signal_in_the_middle_gives_a_short_count);
	RUN(a_long_job_ends_under_a_periodic_timer);
	RUN(it_leaves_sheets_and_channels_alone);
	return done_testing();
}
