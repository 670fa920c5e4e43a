// SPDX-License-Identifier: GPL-2.0
#include <linux/delay.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

struct loaf {
	struct work_struct work;
	char label[8];	/* written before @done is set, and read only after */
	bool done;
	bool unwanted;
};

static struct workqueue_struct *bakers;
static DECLARE_WAIT_QUEUE_HEAD(loaf_done);

static bool is_done(struct loaf *loaf)
{
	return smp_load_acquire(&loaf->done);	/* pairs with bake() */
}

static void bake(struct work_struct *work)
{
	struct loaf *loaf = container_of(work, struct loaf, work);

	for (int i = 0; i < 20; i++) {
		if (READ_ONCE(loaf->unwanted))
			return;
		msleep(100);
	}
	strscpy(loaf->label, "bread\n", sizeof(loaf->label));
	smp_store_release(&loaf->done, true);	/* pairs with is_done() */
	wake_up_interruptible(&loaf_done);
}

static int oven_open(struct inode *inode, struct file *file)
{
	struct loaf *loaf = kzalloc(sizeof(*loaf), GFP_KERNEL);

	if (!loaf)
		return -ENOMEM;
	file->private_data = loaf;
	INIT_WORK(&loaf->work, bake);
	queue_work(bakers, &loaf->work);
	return 0;
}

static int oven_release(struct inode *inode, struct file *file)
{
	struct loaf *loaf = file->private_data;

	WRITE_ONCE(loaf->unwanted, true);
	cancel_work_sync(&loaf->work);
	kfree(loaf);
	return 0;
}

static ssize_t oven_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct loaf *loaf = file->private_data;

	if (!is_done(loaf) && (file->f_flags & O_NONBLOCK))
		return -EAGAIN;
	if (wait_event_interruptible(loaf_done, is_done(loaf)))
		return -ERESTARTSYS;
	return simple_read_from_buffer(buf, count, pos, loaf->label, strlen(loaf->label));
}

static __poll_t oven_poll(struct file *file, poll_table *wait)
{
	poll_wait(file, &loaf_done, wait);
	return is_done(file->private_data) ? EPOLLIN | EPOLLRDNORM : 0;
}

static const struct file_operations oven_fops = {
	.owner = THIS_MODULE,
	.open = oven_open,
	.release = oven_release,
	.read = oven_read,
	.poll = oven_poll,
};

static struct miscdevice oven_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "oven",
	.fops = &oven_fops,
	.mode = 0444,
};

static int __init oven_init(void)
{
	int err;

	bakers = alloc_workqueue("oven", WQ_UNBOUND, 0);
	if (!bakers)
		return -ENOMEM;
	err = misc_register(&oven_device);
	if (err)
		destroy_workqueue(bakers);
	return err;
}
module_init(oven_init);

static void __exit oven_exit(void)
{
	misc_deregister(&oven_device);
	destroy_workqueue(bakers);
}
module_exit(oven_exit);

MODULE_DESCRIPTION("Bakes a loaf for each open file, in the background");
MODULE_LICENSE("GPL");
