// SPDX-License-Identifier: GPL-2.0
/* The init of the Bochs guest: run the register test, load the KUnit tests, and power off. */

#include <fcntl.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int load(const char *file, const char *parameters)
{
	int ret = syscall(SYS_finit_module, open(file, O_RDONLY), parameters, 0);

	if (ret)
		perror(file);
	return ret;
}

/* Text written straight to the console can overtake the kernel's, or land in the middle of it. */
static void print_to_kernel_log(void)
{
	mkdir("/dev", 0755);
	if (mount("devtmpfs", "/dev", "devtmpfs", 0, NULL))
		perror("/dev");
	if (dup2(open("/dev/kmsg", O_WRONLY), STDOUT_FILENO) < 0)
		perror("/dev/kmsg");
	else
		dup2(STDOUT_FILENO, STDERR_FILENO);
	setlinebuf(stdout);
}

static int run(const char *program)
{
	int status = 1;

	if (!fork())
		_exit(execl(program, program, NULL));
	wait(&status);
	return status;
}

int main(void)
{
	if (getpid() != 1) {
		fputs("This program is only for the inside of a test VM.\n", stderr);
		return 1;
	}
	print_to_kernel_log();
	if (!load("/sudoku.ko", "engine=avx512") && !run("/registers_test")) {
		puts("init: the registers survived");
		if (!load("/sudoku_kunit.ko", ""))
			puts("init: both modules loaded");
	}
	return reboot(RB_POWER_OFF);
}
