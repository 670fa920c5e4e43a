// SPDX-License-Identifier: GPL-2.0
/* Writing to /sys/module/faulty/parameters/fault makes a warning or an oops. */

#include <linux/module.h>

static int *nowhere;

static noinline void warn(void)
{
	WARN_ON(!READ_ONCE(nowhere));
}

static int provoke(const char *what, const struct kernel_param *param)
{
	if (sysfs_streq(what, "oops"))
		WRITE_ONCE(*READ_ONCE(nowhere), 1);
	else
		warn(); /* the call */
	return 0;
}

static const struct kernel_param_ops fault_ops = { .set = provoke };
module_param_cb(fault, &fault_ops, NULL, 0200);

static int __init faulty_init(void)
{
	pr_info("faulty: version one\n");
	return 0;
}

static void __exit faulty_exit(void)
{
}

module_init(faulty_init);
module_exit(faulty_exit);

MODULE_DESCRIPTION("Faults on demand");
MODULE_LICENSE("GPL");
