// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/uaccess.h>

static DEFINE_MUTEX(lock);
static unsigned int stars;	/* guarded by the lock */

/* Each new writer starts from zero. */
static int tally_open(struct inode *inode, struct file *file)
{
	if (file->f_mode & FMODE_WRITE) {
		mutex_lock(&lock);
		stars = 0;
		mutex_unlock(&lock);
	}
	return 0;
}

static ssize_t tally_write(struct file *file, const char __user *buf, size_t count, loff_t *pos)
{
	char piece[8];
	ssize_t ret;

	count = min(count, sizeof(piece));
	if (copy_from_user(piece, buf, count))
		return -EFAULT;
	ret = count;

	mutex_lock(&lock);
	for (size_t i = 0; i < count; i++) {
		if (piece[i] == '*') {
			stars++;
		} else if (piece[i] != '\n') {
			ret = i ? i : -EINVAL;	/* first take the good bytes, if there are any */
			break;
		}
	}
	mutex_unlock(&lock);
	return ret;
}

static ssize_t tally_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	char text[16];
	int len;

	mutex_lock(&lock);
	len = scnprintf(text, sizeof(text), "%u\n", stars);
	mutex_unlock(&lock);
	return simple_read_from_buffer(buf, count, pos, text, len);
}

static const struct file_operations tally_fops = {
	.owner = THIS_MODULE,
	.open = tally_open,
	.write = tally_write,
	.read = tally_read,
};

static struct miscdevice tally_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "tally",
	.fops = &tally_fops,
	.mode = 0666,
};

/* This writes the init and exit functions of step 2's example for you. */
module_misc_device(tally_device);

MODULE_DESCRIPTION("Counts the stars that are written to it");
MODULE_LICENSE("GPL");
