// SPDX-License-Identifier: GPL-2.0
/* The device under io_uring and AIO. The guest has no library for either. */

#include "lib/device.h"

#include <linux/aio_abi.h>
#include <linux/io_uring.h>
#include <sys/syscall.h>

#define ENTRIES	16

static struct {
	int fd;
	unsigned int *sq_tail, *sq_array, *cq_head, *cq_tail, cq_mask;
	struct io_uring_sqe *sqes;
	struct io_uring_cqe *cqes;
} ring;

static char *map(size_t size, off_t part)
{
	char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, ring.fd, part);

	CHECK(memory != MAP_FAILED);
	return memory;
}

static void make_ring(void)
{
	struct io_uring_params p = {};
	char *queues;

	ring.fd = syscall(SYS_io_uring_setup, ENTRIES, &p);
	if (ring.fd < 0 && errno == ENOSYS)
		skip("this kernel has no io_uring");
	CHECK(ring.fd >= 0);
	queues = map(p.cq_off.cqes + p.cq_entries * sizeof(*ring.cqes) + ENTRIES * sizeof(int),
		     IORING_OFF_SQ_RING);
	ring.sqes = (void *)map(ENTRIES * sizeof(*ring.sqes), IORING_OFF_SQES);
	ring.sq_tail = (void *)(queues + p.sq_off.tail);
	ring.sq_array = (void *)(queues + p.sq_off.array);
	ring.cq_head = (void *)(queues + p.cq_off.head);
	ring.cq_tail = (void *)(queues + p.cq_off.tail);
	ring.cqes = (void *)(queues + p.cq_off.cqes);
	ring.cq_mask = p.cq_entries - 1;
}

/* A request is known by its opcode. */
static void submit(int opcode, int fd, const void *address, size_t len)
{
	unsigned int index = (*ring.sq_tail)++ % ENTRIES;

	ring.sqes[index] = (struct io_uring_sqe){
		.opcode = opcode, .fd = fd, .addr = (uintptr_t)address, .len = len,
		.user_data = opcode,
	};
	ring.sq_array[index] = index;
	CHECK_EQ(syscall(SYS_io_uring_enter, ring.fd, 1, 0, 0, NULL, 0), 1);
}

/* Drops the completions of other requests. */
static int result_of(int opcode)
{
	struct io_uring_cqe *cqe;

	do {
		while (__atomic_load_n(ring.cq_tail, __ATOMIC_ACQUIRE) == *ring.cq_head)
			syscall(SYS_io_uring_enter, ring.fd, 0, 1, IORING_ENTER_GETEVENTS, NULL, 0);
		cqe = &ring.cqes[(*ring.cq_head)++ & ring.cq_mask];
	} while (cqe->user_data != (__u64)opcode);
	return cqe->res;
}

static int perform(int opcode, int fd, const void *address, size_t len)
{
	submit(opcode, fd, address, len);
	return result_of(opcode);
}

static void a_ring_writes_and_reads(void)
{
	int fd = open_device(O_RDWR);
	char *text = calloc(1, 50 * LINE + 1);

	make_ring();
	CHECK_EQ(perform(IORING_OP_READ, fd, text, LINE), 0);
	CHECK_EQ(perform(IORING_OP_WRITE, fd, puzzles(0, 50), 50 * LINE - 1), 50 * LINE - 1);
	CHECK_EQ(perform(IORING_OP_READ, fd, text, 50 * LINE), 49 * LINE);
	/* This read has the last line to solve. */
	CHECK_EQ(perform(IORING_OP_READ, fd, text + 49 * LINE, LINE), LINE);
	CHECK_TEXT(text, answers(0, 50));
	CHECK_EQ(perform(IORING_OP_WRITE, fd, "\n@errors=fail\n@bad\n", 19), -EINVAL);
}

/* The search never ends by itself, so the case would hang if the submission ran it. */
static void cancel_a_search(int opcode)
{
	int fd = open_device(O_RDWR);
	char text[LINE];

	make_ring();
	send_text(fd, ENDLESS);
	submit(opcode, fd, opcode == IORING_OP_WRITE ? "\n" : text, 1);
	/* A worker thread has taken it once the line is no longer there to be read. */
	while (poll_now(fd) & POLLIN)
		usleep(1000);
	submit(IORING_OP_ASYNC_CANCEL, 0, (void *)(uintptr_t)opcode, 0);
	CHECK_EQ(result_of(opcode), -EINTR);
}

static void a_submission_does_not_wait_for_a_write(void)
{
	cancel_a_search(IORING_OP_WRITE);
}

static void nor_for_a_read_that_searches(void)
{
	cancel_a_search(IORING_OP_READ);
}

/* The timeout's completion is work for the submitter, which looks like a signal there. */
static void another_completion_does_not_interrupt_a_write(void)
{
	static const char line[] = "@count=20000 " EMPTY "\n";
	struct __kernel_timespec soon = { .tv_nsec = 1000000 };
	int fd = open_device(O_RDWR);

	make_ring();
	submit(IORING_OP_TIMEOUT, 0, &soon, 1);
	CHECK_EQ(perform(IORING_OP_WRITE, fd, line, strlen(line)), strlen(line));
	CHECK_TEXT(receive(fd), "20000+\n");
}

static void a_write_at_the_limit_fails_at_once(void)
{
	int fd = open_device(O_RDWR);

	make_ring();
	fill_to_the_limit(fd);
	CHECK_EQ(perform(IORING_OP_WRITE, fd, puzzles(0, 1), LINE), -ENOSPC);
}

/* Polls for @events, which @make_ready must bring about. */
static void poll_by_aio(int fd, int events, void (*make_ready)(int fd))
{
	struct iocb request = {
		.aio_lio_opcode = IOCB_CMD_POLL, .aio_fildes = fd, .aio_buf = events,
	};
	struct iocb *requests[] = { &request };
	struct timespec now = {};
	aio_context_t context = 0;
	struct io_event event;

	if (syscall(SYS_io_setup, 1, &context) && errno == ENOSYS)
		skip("this kernel has no AIO");
	CHECK_EQ(syscall(SYS_io_submit, context, 1, requests), 1);
	CHECK_EQ(syscall(SYS_io_getevents, context, 0, 1, &event, &now), 0);
	make_ready(fd);
	CHECK_EQ(syscall(SYS_io_getevents, context, 1, 1, &event, NULL), 1);
	CHECK(event.res & events);
}

static void ask(int fd)
{
	send_text(fd, puzzles(0, 1));
}

static void drain(int fd)
{
	receive(fd);
}

static void aio_polls_for_answers_and_for_room(void)
{
	int fd = open_device(O_RDWR);

	poll_by_aio(fd, POLLIN, ask);
	fill_to_the_limit(fd);
	poll_by_aio(fd, POLLOUT, drain);
}

int main(void)
{
	write_file(PARAMETERS "max_guesses", MOST_GUESSES);
	write_file(PARAMETERS "user_limit_mb", "1");
	RUN(a_ring_writes_and_reads);
	RUN(a_submission_does_not_wait_for_a_write);
	RUN(nor_for_a_read_that_searches);
	RUN(another_completion_does_not_interrupt_a_write);
	RUN(a_write_at_the_limit_fails_at_once);
	RUN(aio_polls_for_answers_and_for_room);
	return done_testing();
}
