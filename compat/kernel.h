/* SPDX-License-Identifier: GPL-2.0 */
/* Every difference between the supported kernels, 6.1 and later. */
#ifndef SUDOKU_COMPAT_KERNEL_H
#define SUDOKU_COMPAT_KERNEL_H

#include <linux/export.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "/dev/sudoku needs Linux 6.1 or later"
#endif

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 12, 0)
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 2, 0)
#include <kunit/visibility.h>
#elif IS_ENABLED(CONFIG_KUNIT)
#define EXPORT_SYMBOL_IF_KUNIT(sym) EXPORT_SYMBOL_NS(sym, EXPORTED_FOR_KUNIT_TESTING)
#else
#define EXPORT_SYMBOL_IF_KUNIT(sym)
#endif

/*
 * MODULE_IMPORT_NS() takes a string from 6.13 on, and in some distributions'
 * 6.12 as well. Both forms expand to this.
 */
#define SUDOKU_IMPORT_KUNIT_SYMBOLS() MODULE_INFO(import_ns, "EXPORTED_FOR_KUNIT_TESTING")

/* From 6.19, arm64 saves a preempted task's NEON state in the caller's buffer. */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 19, 0)
#define sudoku_neon_begin(state)	kernel_neon_begin(state)
#define sudoku_neon_end(state)		kernel_neon_end(state)
#else
#define sudoku_neon_begin(state)	kernel_neon_begin()
#define sudoku_neon_end(state)		kernel_neon_end()
#endif

#endif /* SUDOKU_COMPAT_KERNEL_H */
