// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>

/* It never changes once it is on the wall, so reading it needs no lock. */
struct poster {
	size_t len;
	struct kref ref;
	char text[64];
};

static DEFINE_MUTEX(wall_lock);	/* guards only this pointer */
static struct poster *on_wall;

static void poster_release(struct kref *ref)
{
	kfree(container_of(ref, struct poster, ref));
}

/* The wall takes over the caller's reference to @poster, and drops its own to the old one. */
static void hang(struct poster *poster)
{
	mutex_lock(&wall_lock);
	swap(on_wall, poster);
	mutex_unlock(&wall_lock);
	if (poster)
		kref_put(&poster->ref, poster_release);
}

static ssize_t poster_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	struct poster *poster = kzalloc(sizeof(*poster), GFP_KERNEL);

	if (!poster)
		return -ENOMEM;
	count = min(count, sizeof(poster->text));
	if (copy_from_user(poster->text, buf, count)) {
		kfree(poster);
		return -EFAULT;
	}
	poster->len = count;
	kref_init(&poster->ref);
	hang(poster);
	return count;
}

static ssize_t poster_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct poster *poster;
	ssize_t ret;

	mutex_lock(&wall_lock);
	poster = on_wall;
	if (poster)
		kref_get(&poster->ref);
	mutex_unlock(&wall_lock);
	if (!poster)
		return 0;

	ret = simple_read_from_buffer(buf, count, pos, poster->text, poster->len);
	kref_put(&poster->ref, poster_release);
	return ret;
}

static const struct file_operations poster_fops = {
	.owner = THIS_MODULE,
	.write = poster_write,
	.read = poster_read,
};

static struct miscdevice poster_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "poster",
	.fops = &poster_fops,
	.mode = 0666,
};

static int __init poster_init(void)
{
	return misc_register(&poster_device);
}
module_init(poster_init);

static void __exit poster_exit(void)
{
	misc_deregister(&poster_device);
	hang(NULL);
}
module_exit(poster_exit);

MODULE_DESCRIPTION("Shows the last text that was written to it");
MODULE_LICENSE("GPL");
