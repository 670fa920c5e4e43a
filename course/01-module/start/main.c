// SPDX-License-Identifier: GPL-2.0
/* Your driver. Each step of the course adds to it. */

/* pr_info() and its like put this before each message. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

MODULE_DESCRIPTION("A sudoku solver");
MODULE_LICENSE("GPL");
