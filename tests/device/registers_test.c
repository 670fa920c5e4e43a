// SPDX-License-Identifier: GPL-2.0
/*
 * A program's vector registers survive each call in which the driver uses them.
 * test-kernels: default uml
 */

#include "lib/device.h"

#include <sys/syscall.h>

#define REGISTER_BYTES	(32 * 64 + 8 * 8)	/* the most: those of AVX-512 */

#define EACH(list, instruction)	".irp n," list "\n" instruction "\n.endr\n"
#define FIRST_16		"0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define EACH_MASK(instruction)	EACH("0,1,2,3,4,5,6,7", instruction)
#define EACH_OF_16(instruction)	EACH(FIRST_16, instruction)
#define EACH_OF_32(instruction)	\
	EACH(FIRST_16 ",16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31", instruction)

/* One asm statement loads them all, makes the system call, and stores them all. */
#if defined(__x86_64__)
/* The compiler keeps nothing in registers 16 to 31 or in the masks: it builds for SSE. */
static long call_with_avx512(char *registers, long number, long fd, const void *data, long len)
{
	asm volatile(EACH_OF_32("vmovdqu64 \\n*64(%[at]), %%zmm\\n")
		     EACH_MASK("kmovq 32*64+\\n*8(%[at]), %%k\\n")
		     "syscall\n"
		     EACH_OF_32("vmovdqu64 %%zmm\\n, \\n*64(%[at])")
		     EACH_MASK("kmovq %%k\\n, 32*64+\\n*8(%[at])")
		     : "+a" (number)
		     : [at] "r" (registers), "D" (fd), "S" (data), "d" (len)
		     : "rcx", "r11", "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5",
		       "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
		       "xmm14", "xmm15");
	return number;
}

static long call_with(char *registers, long number, long fd, const void *data, long len)
{
	if (__builtin_cpu_supports("avx512bw"))
		return call_with_avx512(registers, number, fd, data, len);
	if (!__builtin_cpu_supports("avx"))
		skip("this CPU has no AVX");
	asm volatile(EACH_OF_16("vmovdqu \\n*32(%[at]), %%ymm\\n")
		     "syscall\n"
		     EACH_OF_16("vmovdqu %%ymm\\n, \\n*32(%[at])")
		     : "+a" (number)
		     : [at] "r" (registers), "D" (fd), "S" (data), "d" (len)
		     : "rcx", "r11", "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5",
		       "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
		       "xmm14", "xmm15");
	return number;
}

#elif defined(__aarch64__)
static long call_with(char *registers, long number, long fd, const void *data, long len)
{
	asm volatile(EACH_OF_32("ldr q\\n, [%[at], \\n*16]")
		     "mov x8, %[number]; mov x0, %[fd]; mov x1, %[data]; mov x2, %[len]\n"
		     "svc 0; mov %[number], x0\n"
		     EACH_OF_32("str q\\n, [%[at], \\n*16]")
		     : [number] "+&r" (number)
		     : [at] "r" (registers), [fd] "r" (fd), [data] "r" (data), [len] "r" (len)
		     : "x0", "x1", "x2", "x8", "memory", "v0", "v1", "v2", "v3", "v4", "v5", "v6",
		       "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17",
		       "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28",
		       "v29", "v30", "v31");
	return number;
}

#else
static long call_with(char *registers, ...)
{
	(void)registers;
	skip("no engine uses vector registers here");
}
#endif

static long checked_call(long number, long fd, const void *data, long len)
{
	char before[REGISTER_BYTES], after[REGISTER_BYTES];
	long result;

	for (int i = 0; i < REGISTER_BYTES; i++)
		before[i] = random();
	memcpy(after, before, sizeof(after));
	result = call_with(after, number, fd, data, len);
	CHECK(!memcmp(before, after, sizeof(after)));
	return result;
}

static void across_a_write(void)
{
	int fd = open_device(O_RDWR);

	CHECK_EQ(checked_call(SYS_write, fd, puzzles(0, 20), 20 * LINE), 20 * LINE);
	CHECK_TEXT(receive(fd), answers(0, 20));
}

static void across_a_read_that_ends_a_line(void)
{
	int fd = open_device(O_RDWR);
	char text[LINE + 1] = "";

	send_bytes(fd, puzzles(0, 1), 81);
	CHECK_EQ(checked_call(SYS_read, fd, text, LINE), LINE);
	CHECK_TEXT(text, answers(0, 1));
}

static void across_a_close_that_ends_a_line(void)
{
	int fd = open_device(O_WRONLY);

	send_bytes(fd, puzzles(0, 1), 81);
	CHECK_EQ(checked_call(SYS_close, fd, NULL, 0), 0);
	CHECK_TEXT(sheet_of(0), answers(0, 1));
}

static void across_the_ioctl(void)
{
	struct sudoku_job job;
	struct sudoku_batch batch = { .jobs = (uintptr_t)&job, .nr_jobs = 1 };
	int fd = open_device(O_RDONLY);

	fill_jobs(&job, 0, 1);
	CHECK_EQ(checked_call(SYS_ioctl, fd, (void *)SUDOKU_IOC_SOLVE, (long)&batch), 1);
	CHECK(jobs_are_solved(&job, 0, 1));
}

static void across_signals_and_switches_to_another_solver(void)
{
	const char *line = "@count=3000 " EMPTY "\n";
	pid_t other;
	int fd;

	checked_call(SYS_getpid, 0, NULL, 0);	/* if it skips, then only once */
	other = fork_child();
	fd = open_device(O_RDWR);
	srandom(getpid());
	start_timer(10, SA_RESTART);
	while (signals_caught < 20) {
		CHECK_EQ(checked_call(SYS_write, fd, line, strlen(line)), strlen(line));
		CHECK_TEXT(receive(fd), "3000+\n");
	}
	if (!other)
		_exit(0);
	CHECK_EQ(wait_status(other), 0);
}

int main(void)
{
	RUN(across_a_write);
	RUN(across_a_read_that_ends_a_line);
	RUN(across_a_close_that_ends_a_line);
	RUN(across_the_ioctl);
	RUN(across_signals_and_switches_to_another_solver);
	return done_testing();
}
