// SPDX-License-Identifier: GPL-2.0
#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/pci.h>
#include <linux/slab.h>

struct abacus {
	struct kref ref;	/* one for the PCI device, and one for each open file */
	struct miscdevice misc;
	struct mutex lock;	/* for regs, and each use of it */
	void __iomem *regs;	/* NULL when the device is gone */
};

static void abacus_free(struct kref *ref)
{
	kfree(container_of(ref, struct abacus, ref));
}

static struct abacus *abacus_of(struct file *file)
{
	return container_of(file->private_data, struct abacus, misc);
}

static int abacus_open(struct inode *inode, struct file *file)
{
	kref_get(&abacus_of(file)->ref);
	return 0;
}

static int abacus_release(struct inode *inode, struct file *file)
{
	kref_put(&abacus_of(file)->ref, abacus_free);
	return 0;
}

static ssize_t abacus_read(struct file *file, char __user *buf, size_t count, loff_t *pos)
{
	struct abacus *abacus = abacus_of(file);
	char text[16];
	int len = -ENODEV;

	mutex_lock(&abacus->lock);
	if (abacus->regs)
		len = scnprintf(text, sizeof(text), "%08x\n", readl(abacus->regs));
	mutex_unlock(&abacus->lock);
	return len < 0 ? len : simple_read_from_buffer(buf, count, pos, text, len);
}

static const struct file_operations abacus_fops = {
	.owner = THIS_MODULE,
	.open = abacus_open,
	.release = abacus_release,
	.read = abacus_read,
};

static int abacus_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct abacus *abacus;
	void __iomem *regs;
	int err;

	err = pcim_enable_device(pdev);
	if (err)
		return err;
	regs = devm_ioremap_resource(&pdev->dev, &pdev->resource[0]);
	if (IS_ERR(regs))
		return PTR_ERR(regs);

	abacus = kzalloc(sizeof(*abacus), GFP_KERNEL);
	if (!abacus)
		return -ENOMEM;
	kref_init(&abacus->ref);
	mutex_init(&abacus->lock);
	abacus->regs = regs;
	abacus->misc = (struct miscdevice){
		.minor = MISC_DYNAMIC_MINOR,
		.name = "abacus",
		.fops = &abacus_fops,
		.mode = 0444,
	};
	pci_set_drvdata(pdev, abacus);
	err = misc_register(&abacus->misc);
	if (err)
		kfree(abacus);
	return err;
}

static void abacus_remove(struct pci_dev *pdev)
{
	struct abacus *abacus = pci_get_drvdata(pdev);

	misc_deregister(&abacus->misc);
	mutex_lock(&abacus->lock);
	abacus->regs = NULL;
	mutex_unlock(&abacus->lock);
	kref_put(&abacus->ref, abacus_free);
}

static const struct pci_device_id abacus_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};
MODULE_DEVICE_TABLE(pci, abacus_ids);

static struct pci_driver abacus_driver = {
	.name = "abacus",
	.id_table = abacus_ids,
	.probe = abacus_probe,
	.remove = abacus_remove,
};
module_pci_driver(abacus_driver);

MODULE_DESCRIPTION("Shows the id of QEMU's edu device, which may be removed");
MODULE_LICENSE("GPL");
