// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/uaccess.h>

#include "sign.h"

static DEFINE_MUTEX(lock);	/* keeps two writers apart */
static char *page;

static int sign_set(const struct sign_request __user *from)
{
	struct sign_request request;
	char text[SIGN_SIZE] = {};

	if (copy_from_user(&request, from, sizeof(request)))
		return -EFAULT;
	if (request.flags || request.len >= SIGN_SIZE)
		return -EINVAL;
	if (copy_from_user(text, u64_to_user_ptr(request.text), request.len))
		return -EFAULT;
	mutex_lock(&lock);
	memcpy(page, text, SIGN_SIZE);
	mutex_unlock(&lock);
	return 0;
}

static long sign_ioctl(struct file *file, unsigned int command, unsigned long argument)
{
	switch (command) {
	case SIGN_SET:
		if (!(file->f_mode & FMODE_WRITE))
			return -EBADF;
		return sign_set((void __user *)argument);
	default:
		return -ENOTTY;
	}
}

static int sign_mmap(struct file *file, struct vm_area_struct *vma)
{
	if (vma->vm_pgoff || vma_pages(vma) != 1)
		return -EINVAL;
	if (vma->vm_flags & VM_WRITE)
		return -EACCES;
	vm_flags_clear(vma, VM_MAYWRITE);
	return vm_insert_page(vma, vma->vm_start, virt_to_page(page));
}

static const struct file_operations sign_fops = {
	.owner = THIS_MODULE,
	.unlocked_ioctl = sign_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
	.mmap = sign_mmap,
};

static struct miscdevice sign_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "sign",
	.fops = &sign_fops,
	.mode = 0666,
};

static int __init sign_init(void)
{
	int err;

	page = (char *)get_zeroed_page(GFP_KERNEL);
	if (!page)
		return -ENOMEM;
	err = misc_register(&sign_device);
	if (err)
		free_page((unsigned long)page);
	return err;
}
module_init(sign_init);

static void __exit sign_exit(void)
{
	misc_deregister(&sign_device);
	free_page((unsigned long)page);
}
module_exit(sign_exit);

MODULE_DESCRIPTION("A sign that an ioctl writes on, and that programs can map");
MODULE_LICENSE("GPL");
