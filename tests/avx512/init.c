// SPDX-License-Identifier: GPL-2.0
/* The init of the Bochs guest: run the register test, load the KUnit tests, and power off. */

#include <fcntl.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static int load(const char *file, const char *parameters)
{
	int ret = syscall(SYS_finit_module, open(file, O_RDONLY), parameters, 0);

	if (ret)
		perror(file);
	return ret;
}

static int run(const char *program)
{
	int status = 1;

	mkdir("/dev", 0755);
	if (mount("devtmpfs", "/dev", "devtmpfs", 0, NULL))
		perror("/dev");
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
	if (!load("/sudoku.ko", "engine=avx512") && !run("/registers_test")) {
		puts("init: the registers survived");
		/* The kernel's messages do not queue behind ours. */
		tcdrain(STDOUT_FILENO);
		if (!load("/sudoku_kunit.ko", ""))
			puts("init: both modules loaded");
	}
	tcdrain(STDOUT_FILENO);
	return reboot(RB_POWER_OFF);
}
