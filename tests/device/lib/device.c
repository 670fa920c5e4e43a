// SPDX-License-Identifier: GPL-2.0
/* Shorthand for using the device, and for what the tests do to its callers. */

#include "device.h"

#include <linux/module.h>
#include <linux/userfaultfd.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

#ifndef MODULE_INIT_COMPRESSED_FILE
#define MODULE_INIT_COMPRESSED_FILE 4
#endif

volatile sig_atomic_t signals_caught;

int open_device(int flags)
{
	int fd = open(DEVICE, flags);

	CHECK(fd >= 0);
	return fd;
}

/* The C library's seteuid() waits for every thread, even a stalled one. */
static void become(uid_t uid)
{
#ifdef SYS_setresuid32
	CHECK(!syscall(SYS_setresuid32, -1, uid, -1));
#else
	CHECK(!syscall(SYS_setresuid, -1, uid, -1));
#endif
}

int open_as(uid_t uid, int flags)
{
	uid_t self = geteuid();
	int fd;

	become(uid);
	fd = open_device(flags);
	become(self);
	return fd;
}

void send_bytes(int fd, const char *text, size_t len)
{
	for (size_t done = 0; done < len;) {
		ssize_t n = TEMP_FAILURE_RETRY(write(fd, text + done, len - done));

		CHECK(n > 0);
		done += n;
	}
}

void send_text(int fd, const char *text)
{
	send_bytes(fd, text, strlen(text));
}

/* Any text will do that is quick to answer and long to print. */
void fill_to_the_limit(int fd)
{
	char *text = join("@format=boxed\n", answers(0, 1000));

	while (write(fd, text, strlen(text)) > 0)
		;
	CHECK_EQ(errno, ENOSPC);
}

/* All that is waiting; a missing or empty sheet gives "". */
char *receive(int fd)
{
	size_t len = 0, size = 0;
	char *text = NULL;
	ssize_t n;

	do {
		if (len == size) {
			size = 2 * size + 1024;
			text = realloc(text, size + 1);
			CHECK(text);
		}
		n = TEMP_FAILURE_RETRY(read(fd, text + len, size - len));
		CHECK(n >= 0 || errno == ENODATA);
		len += n > 0 ? n : 0;
	} while (n > 0);
	text[len] = 0;
	return text;
}

char *sheet_of(uid_t uid)
{
	int fd = open_as(uid, O_RDONLY);
	char *text = receive(fd);

	close(fd);
	return text;
}

char *join(const char *first, const char *second)
{
	char *text;

	CHECK(asprintf(&text, "%s%s", first, second) >= 0);
	return text;
}

int solve(int fd, struct sudoku_job *jobs, unsigned int count, int mode, __u64 limit)
{
	struct sudoku_batch batch = {
		.jobs = (uintptr_t)jobs, .nr_jobs = count, .mode = mode, .limit = limit,
	};

	return ioctl(fd, SUDOKU_IOC_SOLVE, &batch);
}

int poll_now(int fd)
{
	struct pollfd file = { .fd = fd, .events = POLLIN | POLLOUT };

	CHECK(TEMP_FAILURE_RETRY(poll(&file, 1, 0)) >= 0);
	return file.revents;
}

void write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	check(__FILE__, __LINE__, path, fd >= 0 && write(fd, text, strlen(text)) > 0);
	close(fd);
}

/* The number after @key at the start of a line, or -1 if there is none. */
long long read_number(const char *path, const char *key)
{
	FILE *file = fopen(path, "r");
	long long number = -1;
	char line[256];

	check(__FILE__, __LINE__, path, file);
	while (number < 0 && fgets(line, sizeof(line), file))
		if (!strncmp(line, key, strlen(key)))
			number = atoll(line + strlen(key));
	fclose(file);
	return number;
}

long long bytes_held(void)
{
	return read_number(COUNTERS "bytes_held", "");
}

int load_module(const char *parameters)
{
	const char *path = getenv("SUDOKU_KO") ?: "/work/sudoku.ko";
	int flags = strstr(basename(path), ".ko.") ? MODULE_INIT_COMPRESSED_FILE : 0;
	FILE *chosen = fopen("/run/engine", "r");	/* so that a test stays on one engine */
	char engine[16] = "auto", all[256];
	int fd = open(path, O_RDONLY), err;

	if (chosen) {
		CHECK_EQ(fscanf(chosen, "%15s", engine), 1);
		fclose(chosen);
	}
	snprintf(all, sizeof(all), "engine=%s %s", engine, parameters);
	err = syscall(SYS_finit_module, fd, all, flags);
	close(fd);
	return err;
}

int unload_module(void)
{
	return syscall(SYS_delete_module, "sudoku", O_NONBLOCK);
}

void reload_module(const char *parameters)
{
	CHECK(!unload_module());
	CHECK(!load_module(parameters));
}

void *before_a_hole(size_t size)
{
	size_t page = getpagesize(), room = (size / page + 1) * page;
	char *memory = mmap(NULL, room + page, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	CHECK(memory != MAP_FAILED);
	CHECK(!mprotect(memory + room, page, PROT_NONE));
	return memory + room - size;
}

void *shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
			    MAP_SHARED | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);

	CHECK(memory != MAP_FAILED);
	return memory;
}

static void count_signal(int signal)
{
	(void)signal;
	signals_caught++;
}

void catch_signal(int signal, int flags)
{
	struct sigaction action = { .sa_handler = count_signal, .sa_flags = flags };

	CHECK(!sigaction(signal, &action, NULL));
}

/* It counts real time: a timer of CPU time waits for the system call to return. */
void start_timer(int ms, int flags)
{
	const struct itimerval often = { { 0, ms * 1000 }, { 0, ms * 1000 } };

	catch_signal(SIGALRM, flags);
	CHECK(!setitimer(ITIMER_REAL, &often, NULL));
}

static long long cpu_ms(pid_t pid)
{
	struct timespec used;
	clockid_t clock;

	CHECK(!clock_getcpuclockid(pid, &clock) && !clock_gettime(clock, &used));
	return used.tv_sec * 1000LL + used.tv_nsec / 1000000;
}

/* Returns once @pid has been charged for another 100 ms of CPU time. */
void wait_until_busy(pid_t pid)
{
	long long start = cpu_ms(pid);
	siginfo_t ended = {};

	while (cpu_ms(pid) < start + 100) {
		CHECK(!waitid(P_PID, pid, &ended, WEXITED | WNOHANG | WNOWAIT) && !ended.si_pid);
		usleep(10000);
	}
}

/* @page is mapped and has never been touched. */
void begin_stall(struct stall *stall, void *page)
{
	struct uffdio_api api = { .api = UFFD_API };
	struct uffdio_register area = {
		.range = { (uintptr_t)page, getpagesize() }, .mode = UFFDIO_REGISTER_MODE_MISSING,
	};

	if (access("/proc/sys/vm/unprivileged_userfaultfd", F_OK))
		skip("this kernel has no userfaultfd");
	stall->page = page;
	stall->fd = syscall(SYS_userfaultfd, 0);
	CHECK(!ioctl(stall->fd, UFFDIO_API, &api));
	CHECK(!ioctl(stall->fd, UFFDIO_REGISTER, &area));
}

void wait_for_stall(const struct stall *stall)
{
	struct uffd_msg message;

	CHECK_EQ(read(stall->fd, &message, sizeof(message)), sizeof(message));
}

void end_stall(const struct stall *stall, const char *text)
{
	size_t size = getpagesize();
	char *contents = before_a_hole(size);
	struct uffdio_copy copy = {
		.dst = (uintptr_t)stall->page, .src = (uintptr_t)contents, .len = size,
	};

	memcpy(contents, text, strnlen(text, size));
	CHECK(!ioctl(stall->fd, UFFDIO_COPY, &copy));
}
