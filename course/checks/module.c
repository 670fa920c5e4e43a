// SPDX-License-Identifier: GPL-2.0
/* Load and unload the module, read its log, and work the probe that is linked into it. */

#include "check.h"

#include <sys/syscall.h>

#define JITTER		4	/* another task runs before one memory access in so many */
#define FAIL_NTH	"/proc/thread-self/fail-nth"

int try_load_file(const char *name, const char *parameters)
{
	int fd = open(text("/work/%s.ko", name), O_RDONLY), error;

	waiting_for("insmod %s.ko %s to return", name, parameters);
	error = syscall(SYS_finit_module, fd, parameters, 0) ? errno : 0;
	close(fd);
	return error;
}

int try_unload_name(const char *name)
{
	waiting_for("rmmod %s to return", name);
	return syscall(SYS_delete_module, name, O_NONBLOCK) ? errno : 0;
}

bool is_loaded(void)
{
	return !access("/sys/module/sudoku/initstate", F_OK);
}

void unload(void)
{
	int error = try_unload_name("sudoku");

	/* A process that has just been killed may still be closing its files. */
	for (int tries = 0; error == EWOULDBLOCK && tries < 100; tries++) {
		usleep(20000);
		error = try_unload_name("sudoku");
	}
	if (error == EBUSY)
		fail("rmmod failed with EBUSY, as it does if a module has no exit function");
	if (error)
		fail("rmmod failed with %s, though no file is open", error_name(error));
}

/* When kmemleak reports, the module is gone. The host finds its lines from where it was. */
static void note_address(void)
{
	char *address = read_file("/sys/module/sudoku/sections/.text");

	if (address)
		write_file("/dev/kmsg", text("course: the module's text is at %s", address));
}

int try_load(const char *parameters)
{
	int error;

	if (is_loaded())
		unload();
	error = try_load_file("sudoku", parameters);
	if (!error)
		note_address();
	return error;
}

void load(const char *parameters)
{
	int error = try_load(parameters);

	if (error)
		fail("insmod sudoku.ko %s failed with %s", parameters, error_name(error));
}

void let_allocations_fail(void)
{
	write_file("/sys/kernel/debug/failslab/ignore-gfp-wait", "0");
	write_file("/sys/kernel/debug/failslab/verbose", "0");
	write_file("/sys/kernel/debug/fail_usercopy/verbose", "0");
}

/* This thread's nth allocation or user copy from now will fail. With 0, none will. */
int start_failing(int nth)
{
	int control = open(FAIL_NTH, O_RDWR);
	char *number = text("%d", nth);

	if (write(control, number, strlen(number)) < 0)
		fail("this kernel has no fault injection");
	return control;
}

/* Returns true if the failure did come. */
bool stop_failing(int control)
{
	char left[16] = "";
	bool came = pread(control, left, sizeof(left) - 1, 0) >= 0 && !atoi(left);

	while (write(control, "0", 1) < 0)
		;
	close(control);
	return came;
}

/* Each call in init that allocates fails in turn. */
void load_under_faults(const char *parameters, void (*expect_nothing_left)(void))
{
	let_allocations_fail();
	if (is_loaded())
		unload();
	for (int nth = 1;; nth++) {
		int control, error;
		bool unused;

		while_doing("With allocation %d of the init function failing:", nth);
		control = start_failing(0);
		error = try_load_file("sudoku", text("%s probe_fail_task=%d probe_fail_call=%d",
						     parameters, getpid(), nth));
		unused = !stop_failing(control);
		if (!error)
			unload();
		expect_nothing_left();
		if (unused)
			return;
	}
}

int watch_log(void)
{
	int watch = open("/dev/kmsg", O_RDONLY | O_NONBLOCK);

	lseek(watch, 0, SEEK_END);
	return watch;
}

/* A line for each message, with none of ours. */
char *new_in_log(int watch)
{
	char record[8192], *all = NULL;
	size_t size;
	FILE *out = open_memstream(&all, &size);
	ssize_t len;

	while ((len = read(watch, record, sizeof(record) - 1)) > 0) {
		char *message = strchr(record, ';') + 1;

		record[len] = '\0';
		if (strncmp(message, "course", strlen("course")))
			fputs(message, out);
	}
	fclose(out);
	return all;
}

char *failing_kunit_log(const char *file, const char *module, const char *parameters)
{
	int watch = watch_log(), error;
	char *log;

	allow_seconds(30);
	error = try_load_file(file, parameters);
	if (error)
		fail("the module with your tests did not load: %s", error_name(error));
	log = new_in_log(watch);
	try_unload_name(module);
	if (!strstr(log, "# Subtest:"))
		fail("no KUnit suite ran: kunit_test_suite() must register one");
	return strstr(log, "not ok ") ? strstr(log, "# Subtest:") : NULL;
}

void set_probe(const char *knob, unsigned int value)
{
	if (!write_file(text(PARAMETERS "probe_%s", knob), text("%u", value)))
		fail("the module has no solver: Kbuild must list solver.o");
}

unsigned int probe(const char *knob)
{
	return strtoul(read_file(text(PARAMETERS "probe_%s", knob)) ?: "0", NULL, 10);
}

void in_parallel(int tasks, void (*task)(int number))
{
	pid_t pids[tasks];

	set_probe("jitter", JITTER);
	for (int i = 0; i < tasks; i++) {
		pids[i] = start_process();
		if (!pids[i]) {
			task(i);
			_exit(0);
		}
	}
	for (int i = 0; i < tasks; i++)
		join(pids[i], "the tasks that share the device, which may be in a deadlock");
	set_probe("jitter", 0);
}

void await_slow_search(void)
{
	unsigned int before = probe("stalls");

	/* A search that keeps the CPU may be over before this task first gets to look. */
	AWAIT(probe("stalls") != before || probe("hogged"),
	      "the driver to call solver_step(), from outside solver.c");
}

static bool is_searching(void)
{
	unsigned int before = probe("stalls");

	usleep(100000);
	return probe("stalls") != before;
}

void await_no_search(const char *when)
{
	AWAIT(!is_searching(), "the search to stop %s", when);
}
