// SPDX-License-Identifier: GPL-2.0

#include <linux/module.h>
#include <linux/pci.h>

static int card_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	int err = pcim_enable_device(pdev);
	void __iomem *registers;

	if (err)
		return err;
	registers = pcim_iomap(pdev, 0, 0);
	if (!registers)
		return -ENOMEM;
	dev_info(&pdev->dev, "version %#x\n", readl(registers));
	return 0;
}

static const struct pci_device_id card_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};

static struct pci_driver card_driver = {
	.name = "card",
	.id_table = card_ids,
	.probe = card_probe,
};
module_pci_driver(card_driver);

MODULE_DESCRIPTION("Reads the version of QEMU's edu device");
MODULE_LICENSE("GPL");
