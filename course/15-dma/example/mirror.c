// SPDX-License-Identifier: GPL-2.0
#include <linux/dma-mapping.h>
#include <linux/iopoll.h>
#include <linux/module.h>
#include <linux/pci.h>

#define EDU_FROM	0x80
#define EDU_TO		0x88
#define EDU_COUNT	0x90
#define EDU_COMMAND	0x98
#define EDU_RUN		BIT(0)	/* it clears this when it is done */
#define EDU_TO_RAM	BIT(1)
#define EDU_BUFFER	0x40000	/* the address of its own memory */

#define LEN		16

static int copy(struct pci_dev *pdev, void __iomem *regs, u32 from, u32 to, u32 command)
{
	int err;

	writel(from, regs + EDU_FROM);
	writel(to, regs + EDU_TO);
	writel(LEN, regs + EDU_COUNT);
	writel(command | EDU_RUN, regs + EDU_COMMAND);
	err = readl_poll_timeout(regs + EDU_COMMAND, command, !(command & EDU_RUN), 1000, 2000000);
	if (err)
		pci_clear_master(pdev);	/* it must not write after we have freed the memory */
	return err;
}

static int mirror_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct device *dev = &pdev->dev;
	dma_addr_t out_dma, back_dma;
	void __iomem *regs;
	char *out, *back;
	int err;

	err = pcim_enable_device(pdev) ?: dma_set_mask_and_coherent(dev, DMA_BIT_MASK(32));
	if (err)
		return err;
	regs = devm_ioremap_resource(dev, &pdev->resource[0]);
	if (IS_ERR(regs))
		return PTR_ERR(regs);
	pci_set_master(pdev);

	out = dmam_alloc_coherent(dev, LEN, &out_dma, GFP_KERNEL);
	back = devm_kzalloc(dev, LEN, GFP_KERNEL);
	if (!out || !back)
		return -ENOMEM;
	strscpy(out, "there and back", LEN);
	err = copy(pdev, regs, out_dma, EDU_BUFFER, 0);
	if (err)
		return err;

	back_dma = dma_map_single(dev, back, LEN, DMA_FROM_DEVICE);
	if (dma_mapping_error(dev, back_dma))
		return -ENOMEM;
	err = copy(pdev, regs, EDU_BUFFER, back_dma, EDU_TO_RAM);
	dma_unmap_single(dev, back_dma, LEN, DMA_FROM_DEVICE);
	dev_info(dev, "got \"%.*s\"\n", LEN, back);
	return err;
}

static const struct pci_device_id mirror_ids[] = {
	{ PCI_DEVICE(0x1234, 0x11e8) },
	{}
};
MODULE_DEVICE_TABLE(pci, mirror_ids);

static struct pci_driver mirror_driver = {
	.name = "mirror",
	.id_table = mirror_ids,
	.probe = mirror_probe,
};
module_pci_driver(mirror_driver);

MODULE_DESCRIPTION("Copies a text to QEMU's edu device and back");
MODULE_LICENSE("GPL");
