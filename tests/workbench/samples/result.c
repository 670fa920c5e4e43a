// SPDX-License-Identifier: GPL-2.0

#include <linux/module.h>

static int result;
module_param(result, int, 0444);

static char *word = "";
module_param(word, charp, 0444);

static int __init result_init(void)
{
	return result;
}
module_init(result_init);

static void __exit result_exit(void)
{
}
module_exit(result_exit);

MODULE_DESCRIPTION("Loads, or fails to, as it is told");
MODULE_LICENSE("GPL");
