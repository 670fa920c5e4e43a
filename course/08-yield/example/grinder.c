// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/jiffies.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/sched/signal.h>

static DEFINE_MUTEX(lock);	/* there is one grinder, so readers take turns */

/* Stands for any long computation. It takes six seconds. */
static int grind(void)
{
	unsigned long end = jiffies + 6 * HZ;

	while (time_before(jiffies, end)) {
		if (signal_pending(current))
			return -ERESTARTSYS;
		cond_resched();
	}
	return 0;
}

static ssize_t grinder_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	int err = 0;

	if (mutex_lock_interruptible(&lock))
		return -ERESTARTSYS;
	if (!*pos)
		err = grind();
	mutex_unlock(&lock);
	if (err)
		return err;	/* *pos is as it was, so the same call can be made again */
	return simple_read_from_buffer(buf, count, pos, "flour\n", 6);
}

static const struct file_operations grinder_fops = {
	.owner = THIS_MODULE,
	.read = grinder_read,
};

static struct miscdevice grinder_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "grinder",
	.fops = &grinder_fops,
	.mode = 0444,
};
module_misc_device(grinder_device);

MODULE_DESCRIPTION("Keeps a CPU busy for each read, and is polite about it");
MODULE_LICENSE("GPL");
