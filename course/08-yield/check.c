// SPDX-License-Identifier: GPL-2.0
/* It is write() that waits in this step, and read() from the next. These checks allow either. */
#include "check.h"

#include <sys/time.h>

static int signals;

static pid_t start_slow_client(int fd)
{
	char *cell = slow_puzzle();
	pid_t pid = start_process();

	if (pid)
		return pid;
	send_line(fd, cell);
	expect_solution("the long search, once it had ended", cell, receive(fd, 128));
	_exit(0);
}

static void yields(void)
{
	pid_t client;

	set_probe("stall", STALL_GREEDY);
	client = start_slow_client(open_device(O_RDWR));
	await_slow_search();
	if (probe("hogged"))
		fail("the search kept the only CPU for a second, while another process waited");
	set_probe("stall", STALL_NONE);
	join(client, "the long search to end");
}

static void end_by_signal(pid_t pid, const char *which)
{
	kill(pid, SIGKILL);
	AWAIT(waitpid(pid, NULL, WNOHANG), "%s to die of SIGKILL", which);
}

static void can_be_killed(void)
{
	int fd = open_device(O_RDWR);
	pid_t first, second;

	set_probe("stall", STALL_POLITE);
	first = start_slow_client(fd);
	await_slow_search();
	second = start_slow_client(fd);
	usleep(200000);
	end_by_signal(second, "a second process, which shares the file of a long search,");
	end_by_signal(first, "a process with a long search");
	set_probe("stall", STALL_NONE);
}

/* The third signal ends the stall. */
static void on_alarm(int number)
{
	int error = errno;

	if (++signals == 3)
		write_file(PARAMETERS "probe_stall", "0");
	errno = error;
}

/* Like a careful program, it repeats a call that was interrupted. Returns how many were. */
static int ask_under_signals(int flags)
{
	struct sigaction action = { .sa_handler = on_alarm, .sa_flags = flags };
	struct itimerval often = { { 0, 100000 }, { 0, 100000 } }, never = {};
	int fd = open_device(O_RDWR), interrupted = 0;
	char *cell = slow_puzzle(), first;

	set_probe("stall", STALL_POLITE);
	sigaction(SIGALRM, &action, NULL);
	send_bytes(fd, cell, 40);
	setitimer(ITIMER_REAL, &often, NULL);
	waiting_for("a signal to interrupt a long search");
	for (int sent = 40; sent <= CELLS;) {
		ssize_t done = sent < CELLS ? write(fd, cell + sent, CELLS - sent) :
					      read(fd, &first, 1);

		if (done <= 0)
			expect_failure("a call that a signal interrupts", done, EINTR);
		interrupted += done < 0;
		sent += done < 0 ? 0 : done;
	}
	setitimer(ITIMER_REAL, &never, NULL);
	expect_solution("the answer, after the call had been made again with the same bytes", cell,
			text("%c%s", first, receive(fd, 128)));
	return interrupted;
}

static void can_be_interrupted(void)
{
	while_doing("With 40 digits written, and then a signal during the search for the rest:");
	if (!ask_under_signals(0))
		fail("no call failed with EINTR");
}

static void restarts(void)
{
	while_doing("With a signal handler that has SA_RESTART:");
	if (ask_under_signals(SA_RESTART))
		fail("the call should have been restarted, and failed with EINTR instead");
}

static const struct check checks[] = {
	{ yields, "a long search lets others run", ESSENTIAL },
	{ can_be_killed, "a process can be killed while it waits" },
	{ can_be_interrupted, "a signal interrupts the wait, and nothing is lost" },
	{ restarts, "the kernel can restart the call" },
	{}
};

CHECKS(step8, checks);
