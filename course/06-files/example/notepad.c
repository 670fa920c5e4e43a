// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>

#define PAD_SIZE 100

struct pad {
	char *text;
	size_t len;
};

static DEFINE_MUTEX(lock);	/* guards every pad, since two processes can share one open file */

static int notepad_open(struct inode *inode, struct file *file)
{
	struct pad *pad = kzalloc(sizeof(*pad), GFP_KERNEL);

	if (!pad)
		return -ENOMEM;
	pad->text = kzalloc(PAD_SIZE, GFP_KERNEL);
	if (!pad->text)
		goto free_pad;
	file->private_data = pad;
	return 0;

free_pad:
	kfree(pad);
	return -ENOMEM;
}

static int notepad_release(struct inode *inode, struct file *file)
{
	struct pad *pad = file->private_data;

	kfree(pad->text);
	kfree(pad);
	return 0;
}

static ssize_t notepad_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	struct pad *pad = file->private_data;
	ssize_t ret = min_t(size_t, count, PAD_SIZE);

	mutex_lock(&lock);
	if (copy_from_user(pad->text, buf, ret))
		ret = -EFAULT;
	pad->len = ret < 0 ? 0 : ret;
	*pos = 0;	/* the next read starts at the top */
	mutex_unlock(&lock);
	return ret;
}

static ssize_t notepad_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct pad *pad = file->private_data;
	ssize_t ret;

	mutex_lock(&lock);
	ret = simple_read_from_buffer(buf, count, pos, pad->text, pad->len);
	mutex_unlock(&lock);
	return ret;
}

static const struct file_operations notepad_fops = {
	.owner = THIS_MODULE,
	.open = notepad_open,
	.release = notepad_release,
	.write = notepad_write,
	.read = notepad_read,
};

static struct miscdevice notepad_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "notepad",
	.fops = &notepad_fops,
	.mode = 0666,
};
module_misc_device(notepad_device);

MODULE_DESCRIPTION("Gives each open file a notepad of its own");
MODULE_LICENSE("GPL");
