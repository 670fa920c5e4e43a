// SPDX-License-Identifier: GPL-2.0
#include <linux/iopoll.h>
#include <linux/module.h>
#include <linux/pci.h>

#define EDU_ID		0x00
#define EDU_FACTORIAL	0x08	/* a write starts the work, and the result appears here */
#define EDU_STATUS	0x20
#define EDU_BUSY	BIT(0)

static int factorial_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct device *dev = &pdev->dev;
	void __iomem *regs;
	u32 status;
	int err;

	err = pcim_enable_device(pdev);
	if (err)
		return err;
	regs = devm_ioremap_resource(dev, &pdev->resource[0]);
	if (IS_ERR(regs))
		return PTR_ERR(regs);
	if ((readl(regs + EDU_ID) & 0xff) != 0xed)
		return -ENODEV;

	writel(10, regs + EDU_FACTORIAL);
	err = readl_poll_timeout(regs + EDU_STATUS, status, !(status & EDU_BUSY), 100, 1000000);
	if (err)
		return dev_err_probe(dev, err, "it is still busy\n");
	dev_info(dev, "10! is %u\n", readl(regs + EDU_FACTORIAL));
	return 0;
}

static const struct pci_device_id factorial_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};
MODULE_DEVICE_TABLE(pci, factorial_ids);

static struct pci_driver factorial_driver = {
	.name = "factorial",
	.id_table = factorial_ids,
	.probe = factorial_probe,
};
module_pci_driver(factorial_driver);

MODULE_DESCRIPTION("Has QEMU's edu device work out a factorial");
MODULE_LICENSE("GPL");
