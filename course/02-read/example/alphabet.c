// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/uaccess.h>

#define LETTERS 26

/* Each call gives one letter. That is slow, but a read may always give less than was asked. */
static ssize_t alphabet_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	char letter;

	if (*pos > LETTERS || !count)
		return 0;
	letter = *pos < LETTERS ? 'a' + *pos : '\n';
	if (copy_to_user(buf, &letter, 1))
		return -EFAULT;
	*pos += 1;
	return 1;
}

static const struct file_operations alphabet_fops = {
	.owner = THIS_MODULE,
	.read = alphabet_read,
};

static struct miscdevice alphabet_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "alphabet",
	.fops = &alphabet_fops,
	.mode = 0444,
};

static int __init alphabet_init(void)
{
	return misc_register(&alphabet_device);
}
module_init(alphabet_init);

static void __exit alphabet_exit(void)
{
	misc_deregister(&alphabet_device);
}
module_exit(alphabet_exit);

MODULE_DESCRIPTION("A device that gives the letters from a to z");
MODULE_LICENSE("GPL");
