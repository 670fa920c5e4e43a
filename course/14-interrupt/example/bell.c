// SPDX-License-Identifier: GPL-2.0
#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/pci.h>

#define EDU_IRQ_STATUS	0x24
#define EDU_IRQ_RAISE	0x60	/* sets these bits of the status, and interrupts */
#define EDU_IRQ_CLEAR	0x64

struct bell {
	void __iomem *regs;
	u32 heard;
	struct completion rung;
};

static irqreturn_t bell_interrupt(int irq, void *data)
{
	struct bell *bell = data;
	u32 status = readl(bell->regs + EDU_IRQ_STATUS);

	if (!status)
		return IRQ_NONE;
	writel(status, bell->regs + EDU_IRQ_CLEAR);
	bell->heard = status;
	return IRQ_WAKE_THREAD;
}

static irqreturn_t bell_thread(int irq, void *data)
{
	struct bell *bell = data;

	msleep(20);	/* stands for any work that can sleep */
	complete(&bell->rung);
	return IRQ_HANDLED;
}

static int bell_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct device *dev = &pdev->dev;
	struct bell *bell;
	int err;

	bell = devm_kzalloc(dev, sizeof(*bell), GFP_KERNEL);
	if (!bell)
		return -ENOMEM;
	init_completion(&bell->rung);
	err = pcim_enable_device(pdev);
	if (err)
		return err;
	bell->regs = devm_ioremap_resource(dev, &pdev->resource[0]);
	if (IS_ERR(bell->regs))
		return PTR_ERR(bell->regs);

	pci_set_master(pdev);
	err = pci_alloc_irq_vectors(pdev, 1, 1, PCI_IRQ_MSI | PCI_IRQ_MSIX);
	if (err < 0)
		return err;
	err = devm_request_threaded_irq(dev, pci_irq_vector(pdev, 0), bell_interrupt, bell_thread,
					0, "bell", bell);
	if (err)
		return err;

	writel(42, bell->regs + EDU_IRQ_RAISE);
	if (!wait_for_completion_timeout(&bell->rung, HZ))
		return -ETIMEDOUT;
	dev_info(dev, "heard %u\n", bell->heard);
	return 0;
}

static const struct pci_device_id bell_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};
MODULE_DEVICE_TABLE(pci, bell_ids);

static struct pci_driver bell_driver = {
	.name = "bell",
	.id_table = bell_ids,
	.probe = bell_probe,
};
module_pci_driver(bell_driver);

MODULE_DESCRIPTION("Waits for an interrupt from QEMU's edu device");
MODULE_LICENSE("GPL");
