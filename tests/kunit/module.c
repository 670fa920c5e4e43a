// SPDX-License-Identifier: GPL-2.0
/* The test module. Its suites register themselves, and run when it is loaded. */

#include <linux/module.h>

#include "compat/kernel.h"

SUDOKU_IMPORT_KUNIT_SYMBOLS();
MODULE_DESCRIPTION("KUnit tests for /dev/sudoku");
MODULE_LICENSE("GPL");
