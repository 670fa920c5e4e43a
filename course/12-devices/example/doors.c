// SPDX-License-Identifier: GPL-2.0
#include <linux/cdev.h>
#include <linux/device.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define DOORS 2

static atomic_t visits[DOORS];
static dev_t first;
static struct cdev cdev;

static int door_open(struct inode *inode, struct file *file)
{
	atomic_inc(&visits[iminor(inode)]);
	return 0;
}

static const struct file_operations door_fops = {
	.owner = THIS_MODULE,
	.open = door_open,
};

static ssize_t visits_show(struct device *device, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", atomic_read(dev_get_drvdata(device)));
}
static DEVICE_ATTR_RO(visits);

static struct attribute *door_attrs[] = {
	&dev_attr_visits.attr,
	NULL
};
ATTRIBUTE_GROUPS(door);		/* makes door_groups from door_attrs */

static struct class door_class = {
	.name = "door",
	.dev_groups = door_groups,
};

static int table_show(struct seq_file *seq, void *unused)
{
	for (int n = 0; n < DOORS; n++)
		seq_printf(seq, "door%d %d\n", n, atomic_read(&visits[n]));
	return 0;
}

static void destroy_doors(int count)
{
	while (count--)
		device_destroy(&door_class, first + count);
}

static int __init doors_init(void)
{
	int n, err;

	err = alloc_chrdev_region(&first, 0, DOORS, "door");
	if (err)
		return err;
	err = class_register(&door_class);
	if (err)
		goto free_numbers;
	for (n = 0; n < DOORS; n++) {
		struct device *device;

		device = device_create(&door_class, NULL, first + n, &visits[n], "door%d", n);
		if (IS_ERR(device)) {
			err = PTR_ERR(device);
			goto destroy_devices;
		}
	}
	if (!proc_create_single("doors", 0444, NULL, table_show)) {
		err = -ENOMEM;
		goto destroy_devices;
	}
	cdev_init(&cdev, &door_fops);
	cdev.owner = THIS_MODULE;
	err = cdev_add(&cdev, first, DOORS);
	if (err)
		goto remove_table;
	return 0;

remove_table:
	remove_proc_entry("doors", NULL);
destroy_devices:
	destroy_doors(n);
	class_unregister(&door_class);
free_numbers:
	unregister_chrdev_region(first, DOORS);
	return err;
}
module_init(doors_init);

static void __exit doors_exit(void)
{
	cdev_del(&cdev);
	remove_proc_entry("doors", NULL);
	destroy_doors(DOORS);
	class_unregister(&door_class);
	unregister_chrdev_region(first, DOORS);
}
module_exit(doors_exit);

MODULE_DESCRIPTION("Two devices that count how often they are opened");
MODULE_LICENSE("GPL");
