// SPDX-License-Identifier: GPL-2.0
/*
 * Preloaded into User Mode Linux, so that it can run programs on a CPU with AMX.
 *
 * Before 6.13 it keeps 2,696 bytes of a program's vector registers: enough for
 * AVX-512, but not for AMX. The host gives it that part, but takes back only
 * the whole. So add zeros for the rest, which no guest has permission to use.
 */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <linux/ptrace.h>
#include <string.h>
#include <sys/types.h>
#include <sys/uio.h>

static long (*libc_ptrace)(int request, ...);

__attribute__((constructor)) static void find_libc_ptrace(void)
{
	libc_ptrace = dlsym(RTLD_NEXT, "ptrace");
}

static long set_whole_xstate(pid_t pid, const struct iovec *part)
{
	static char padded[64 * 1024];	/* the host reads only as much as its CPU has */
	struct iovec whole = { padded, sizeof(padded) };
	long result;

	if (part->iov_len > sizeof(padded))
		return -1;
	memcpy(padded, part->iov_base, part->iov_len);
	result = libc_ptrace(PTRACE_SETREGSET, pid, (void *)NT_X86_XSTATE, &whole);
	memset(padded, 0, part->iov_len);
	return result;
}

long ptrace(int request, pid_t pid, void *address, void *data)
{
	long result = libc_ptrace(request, pid, address, data);

	if (request == PTRACE_SETREGSET && address == (void *)NT_X86_XSTATE &&
	    result < 0 && errno == EFAULT)
		return set_whole_xstate(pid, data);
	return result;
}
