// SPDX-License-Identifier: GPL-2.0
/* The smallest module, for trying make run MODULE=examples/hello. */

#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

static char *who = "world";
module_param(who, charp, 0444);
MODULE_PARM_DESC(who, "Whom to greet");

static int __init hello_init(void)
{
	pr_info("hello, %s\n", who);
	return 0;
}

static void __exit hello_exit(void)
{
	pr_info("goodbye, %s\n", who);
}

module_init(hello_init);
module_exit(hello_exit);

MODULE_DESCRIPTION("Greets the kernel's log");
MODULE_LICENSE("GPL");
