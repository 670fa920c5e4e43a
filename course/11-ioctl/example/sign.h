/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
#ifndef SIGN_H
#define SIGN_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define SIGN_SIZE 32

struct sign_request {
	__aligned_u64 text;	/* an address */
	__u32 len;
	__u32 flags;		/* must be 0 */
};

#define SIGN_SET _IOW(0xB9, 0x80, struct sign_request)

#endif /* SIGN_H */
