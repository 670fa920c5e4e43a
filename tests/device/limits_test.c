// SPDX-License-Identifier: GPL-2.0
/* Many users, many files, and cgroups: who pays for memory and time, and how much. */

#include "lib/device.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define CGROUPS		"/sys/fs/cgroup/"
#define GROUP		CGROUPS "limits/"
#define BLOCK		4096
#define THE_LIMIT	"the limit on held answers (user_limit_mb or total_limit_mb)"
#define FIRST_UID	100000

static void create_group(const char *controller)
{
	write_file(CGROUPS "cgroup.subtree_control", controller);
	rmdir(GROUP);
	CHECK(!mkdir(GROUP, 0755));
}

static void thousands_of_users_share_the_total_limit(void)
{
	const int fit = 8 * MIB / BLOCK;
	int fd;

	reload_module("total_limit_mb=8");
	for (int i = 0; i < fit; i++) {
		fd = open_as(FIRST_UID + i * 999983U, O_WRONLY);
		send_text(fd, puzzles(i, 1));
		close(fd);
	}
	fd = open_as(ALICE, O_WRONLY);
	CHECK_FAILS(write(fd, puzzles(0, 1), LINE), ENOSPC);
	CHECK_EQ(bytes_held(), 8 * MIB);
	for (int i = 0; i < fit; i += 7)
		CHECK_TEXT(sheet_of(FIRST_UID + i * 999983U), answers(i, 1));
	close(open_as(FIRST_UID, O_WRONLY));
	send_text(fd, puzzles(0, 1));
}

static void thousands_of_files_share_their_users_limit(void)
{
	const struct rlimit files = { 3000, 3000 };
	const int fit = 4 * MIB / BLOCK;
	int fds[2000], bob;

	reload_module("user_limit_mb=4");
	CHECK(!setrlimit(RLIMIT_NOFILE, &files) && !seteuid(ALICE));
	for (int i = 0; i < 2000; i++) {
		fds[i] = open_device(i % 2 ? O_RDWR : O_WRONLY);
		CHECK_FAILS(write(fds[i], puzzles(i, 1), LINE), i < fit ? 0 : ENOSPC);
	}
	CHECK(!seteuid(0));
	CHECK_EQ(bytes_held(), 4 * MIB);
	bob = open_as(BOB, O_RDWR);
	send_text(bob, puzzles(0, 1));
	CHECK_TEXT(receive(bob), answers(0, 1));
	for (int i = 0; i < 2000; i++) {
		if (i % 2 && i < fit)
			CHECK_TEXT(receive(fds[i]), answers(i, 1));
		close(fds[i]);
	}
	CHECK_EQ(bytes_held(), 0);
}

/* Text that is quick to answer, with some 3 MiB of answers. */
static char *bulky_text(void)
{
	return join("@format=boxed\n", answers(0, 9000));
}

static void the_reason_passes_the_limit_but_nothing_else_does(void)
{
	int fd, hog;
	char *text = bulky_text();

	reload_module("user_limit_mb=1");
	fd = open_device(O_WRONLY);
	send_bytes(fd, puzzles(0, 1), 81);
	hog = open_device(O_RDWR);
	CHECK(write(hog, text, strlen(text)) < (ssize_t)strlen(text));
	close(fd);
	for (int i = 0; i < 10; i++) {
		fd = open_device(O_WRONLY | O_APPEND);
		CHECK_FAILS(write(fd, "1", 1), ENOSPC);
		close(fd);
	}
	CHECK_TEXT(sheet_of(0), "invalid: line 1: the input was cut off at " THE_LIMIT "\n");
	CHECK_EQ(bytes_held(), MIB);
}

/* A write into a full cgroup stops short. Killing the writer would free nothing. */
static void answers_are_charged_to_the_writers_memory_cgroup(void)
{
	ssize_t *written = shared_memory(sizeof(*written));
	char *text = bulky_text(), *held;
	pid_t pid;
	int fd;

	reload_module("");
	create_group("+memory");
	write_file(GROUP "memory.max", "2M");
	fd = open_device(O_RDWR);
	pid = fork_child();
	if (!pid) {
		write_file(GROUP "cgroup.procs", "0");
		*written = write(fd, text, strlen(text));
		_exit(0);
	}
	CHECK_EQ(wait_status(pid), 0);
	CHECK_EQ(read_number(GROUP "memory.events", "oom_kill "), 0);
	CHECK(bytes_held() > MIB / 4 && bytes_held() < 2 * MIB);
	CHECK(read_number(GROUP "memory.current", "") >= bytes_held());

	CHECK(*written > 0);
	send_text(fd, text + *written);
	held = receive(fd);
	fd = open_device(O_RDWR);
	send_text(fd, text);
	CHECK_TEXT(held, receive(fd));
}

static void open_files_are_charged_to_it_too(void)
{
	create_group("+memory");
	write_file(GROUP "cgroup.procs", "0");
	for (int i = 0; i < 500; i++)
		open_device(O_RDWR);
	CHECK(read_number(GROUP "memory.current", "") > 500 * 4096);
}

/* This process shares the one CPU, so it gets to its checks only if the search yields. */
static void a_search_yields_and_is_charged_to_its_cpu_cgroup(void)
{
	cpu_set_t one = {};
	pid_t pid;

	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	create_group("+cpu");
	write_file(GROUP "cpu.max", "20000 50000");
	CPU_SET(0, &one);
	CHECK(!sched_setaffinity(0, sizeof(one), &one));
	pid = fork_child();
	if (!pid) {
		write_file(GROUP "cgroup.procs", "0");
		send_text(open_device(O_RDWR), ENDLESS "\n");
		_exit(1);
	}
	while (read_number(GROUP "cpu.stat", "usage_usec ") < 200000)
		wait_until_busy(pid);
	kill(pid, SIGKILL);
	CHECK_EQ(wait_status(pid), SIGKILL);
}

static void the_total_limit_is_a_quarter_of_what_the_kernel_can_use(void)
{
	long long kb = read_number("/proc/meminfo", "LowTotal:");

	if (kb < 0)
		kb = read_number("/proc/meminfo", "MemTotal:");
	reload_module("");
	CHECK(llabs(read_number(PARAMETERS "total_limit_mb", "") - kb / 4096) <= 1);
}

int main(void)
{
	RUN(thousands_of_users_share_the_total_limit);
	RUN(thousands_of_files_share_their_users_limit);
	RUN(the_reason_passes_the_limit_but_nothing_else_does);
	RUN(answers_are_charged_to_the_writers_memory_cgroup);
	RUN(open_files_are_charged_to_it_too);
	RUN(a_search_yields_and_is_charged_to_its_cpu_cgroup);
	RUN(the_total_limit_is_a_quarter_of_what_the_kernel_can_use);
	rmdir(GROUP);
	return done_testing();
}
