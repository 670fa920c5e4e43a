// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/timer.h>

static unsigned int limit_ms = 1000;
module_param(limit_ms, uint, 0644);

struct round {
	struct timer_list timer;
	spinlock_t lock;	/* guards @verdict */
	const char *verdict;	/* NULL until the round has ended */
};

/* Both a task and the timer come here, and the first of them wins. */
static void end_round(struct round *round, const char *verdict)
{
	spin_lock_bh(&round->lock);
	if (!round->verdict)
		round->verdict = verdict;
	spin_unlock_bh(&round->lock);
}

static void time_is_up(struct timer_list *timer)
{
	end_round(container_of(timer, struct round, timer), "too late\n");
}

static int quiz_open(struct inode *inode, struct file *file)
{
	struct round *round = kzalloc(sizeof(*round), GFP_KERNEL);

	if (!round)
		return -ENOMEM;
	file->private_data = round;
	spin_lock_init(&round->lock);
	timer_setup(&round->timer, time_is_up, 0);
	mod_timer(&round->timer, jiffies + msecs_to_jiffies(READ_ONCE(limit_ms)));
	return 0;
}

static int quiz_release(struct inode *inode, struct file *file)
{
	struct round *round = file->private_data;

	timer_delete_sync(&round->timer);
	kfree(round);
	return 0;
}

static ssize_t quiz_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	end_round(file->private_data, "in time\n");
	return count;
}

static ssize_t quiz_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct round *round = file->private_data;
	const char *text;

	/* A user copy can sleep, so it must come after the unlock. */
	spin_lock_bh(&round->lock);
	text = round->verdict ?: "waiting\n";
	spin_unlock_bh(&round->lock);
	return simple_read_from_buffer(buf, count, pos, text, strlen(text));
}

static const struct file_operations quiz_fops = {
	.owner = THIS_MODULE,
	.open = quiz_open,
	.release = quiz_release,
	.write = quiz_write,
	.read = quiz_read,
};

static struct miscdevice quiz_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "quiz",
	.fops = &quiz_fops,
	.mode = 0666,
};
module_misc_device(quiz_device);

MODULE_DESCRIPTION("Each open file has a short time in which to write");
MODULE_LICENSE("GPL");
