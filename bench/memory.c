// SPDX-License-Identifier: GPL-2.0
/*
 * memory [PUZZLES]: what the device costs in kernel memory. Run it as root in
 * a guest. Each figure is what a new memory cgroup is charged, so it includes
 * the kernel's own struct file and the rounding of its allocators.
 */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/sudoku.h>

#define CGROUPS	"/sys/fs/cgroup/"
#define FILES	500	/* cgroups are charged in batches, which this averages out */
#define LINE	82
#define BATCH	800

#define PUZZLE	"5...16...1...4.6..7..82....85..3.2...6.........4..516.....6...4..7...38.4......7."
#define ANSWER	"549316728182547639736829451851634297963172845274985163325768914697451382418293576"
#define EMPTY	"................................................................................."

static long puzzles = 10000000;

static void put(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || write(fd, text, strlen(text)) < 0)
		err(1, "%s", path);
	close(fd);
}

static double kib_in(const char *path)
{
	char text[32] = "";
	int fd = open(path, O_RDONLY);

	if (fd < 0 || read(fd, text, sizeof(text) - 1) <= 0)
		err(1, "%s", path);
	close(fd);
	return atof(text) / 1024;
}

static int open_channel(void)
{
	int fd = open("/dev/sudoku", O_RDWR);

	if (fd < 0)
		err(1, "/dev/sudoku");
	return fd;
}

static void idle_files(void)
{
	char answer[LINE];

	for (int i = 0; i < FILES; i++) {
		int fd = open_channel();

		if (write(fd, PUZZLE "\n", LINE) != LINE || read(fd, answer, LINE) != LINE)
			err(1, "solving");
	}
	printf("%8.1f KiB  an idle open file\n", kib_in("memory.current") / FILES);
}

static void ignore(int signal)
{
	(void)signal;
}

/* A search that a signal has stopped keeps all its memory, and holds still. */
static void solving_files(void)
{
	static const char endless[] = "@count=4000000000 " EMPTY "\n";
	const struct itimerval often = { { 0, 1000 }, { 0, 1000 } };
	const struct sigaction action = { .sa_handler = ignore };
	struct sudoku_job job = {};
	struct sudoku_batch batch = {
		.jobs = (uintptr_t)&job, .nr_jobs = 1, .mode = SUDOKU_MODE_COUNT, .limit = -1,
	};
	int fds[FILES];
	double writing;

	for (int i = 0; i < FILES; i++)
		fds[i] = open_channel();
	sigaction(SIGALRM, &action, NULL);
	setitimer(ITIMER_REAL, &often, NULL);
	for (int i = 0; i < FILES; i++)
		if (write(fds[i], endless, strlen(endless)) >= 0 || errno != EINTR)
			errx(1, "a write was not interrupted");
	writing = kib_in("memory.current") / FILES;
	for (int i = 0; i < FILES; i++)
		if (ioctl(fds[i], SUDOKU_IOC_SOLVE, &batch) >= 0 || errno != EINTR)
			errx(1, "an ioctl was not interrupted");
	signal(SIGALRM, SIG_IGN);
	printf("%8.1f KiB  a file that is counting\n", writing);
	printf("%8.1f KiB  the same, with an ioctl at once\n", kib_in("memory.current") / FILES);
}

static void a_long_stream(void)
{
	static char in[BATCH * LINE], out[BATCH * LINE], want[BATCH * LINE];
	int fd = open_channel();

	for (int i = 0; i < BATCH; i++) {
		memcpy(in + i * LINE, PUZZLE "\n", LINE);
		memcpy(want + i * LINE, ANSWER "\n", LINE);
	}
	for (long left = puzzles; left > 0; left -= BATCH) {
		ssize_t len = (left < BATCH ? left : BATCH) * LINE;

		if (write(fd, in, len) != len || read(fd, out, sizeof(out)) != len ||
		    memcmp(out, want, len))
			errx(1, "wrong answers");
	}
	printf("%8.1f KiB  the peak for %ld puzzles on a channel, the program's buffers included\n",
	       kib_in("memory.peak"), puzzles);
}

/* Runs @measure in a process of its own, in a new cgroup that is its directory. */
static void in_new_cgroup(void (*measure)(void))
{
	int status = 1;

	if (mkdir(CGROUPS "sudoku-bench", 0755))
		err(1, "creating a cgroup");
	if (!fork()) {
		if (chdir(CGROUPS "sudoku-bench"))
			err(1, "chdir");
		put("cgroup.procs", "0");
		measure();
		exit(0);
	}
	wait(&status);
	rmdir(CGROUPS "sudoku-bench");
	if (status)
		exit(1);
}

int main(int argc, char **argv)
{
	if (argc > 1)
		puzzles = atol(argv[1]);
	close(open_channel());
	put(CGROUPS "cgroup.subtree_control", "+memory");
	in_new_cgroup(idle_files);
	in_new_cgroup(solving_files);
	in_new_cgroup(a_long_stream);
	return 0;
}
