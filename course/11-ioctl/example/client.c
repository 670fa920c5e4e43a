// SPDX-License-Identifier: GPL-2.0
/* A program, and not a part of the module. It maps the sign, and then changes it. */

#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "sign.h"

int main(void)
{
	struct sign_request request = { .text = (uintptr_t)"open", .len = 4 };
	int fd = open("/dev/sign", O_RDWR);
	const char *page = mmap(NULL, SIGN_SIZE, PROT_READ, MAP_SHARED, fd, 0);

	if (page == MAP_FAILED || ioctl(fd, SIGN_SET, &request))
		err(1, "/dev/sign");
	printf("The sign says: %s\n", page);
	return 0;
}
