// SPDX-License-Identifier: GPL-2.0
/* The sudoku card, as its data sheet describes it. */

#include <linux/io.h>
#include <linux/iopoll.h>
#include <linux/module.h>

#include "card.h"

#define POLL_US		200

static unsigned int timeout_ms = 2000;
module_param(timeout_ms, uint, 0644);
MODULE_PARM_DESC(timeout_ms, "How long the card may take for one puzzle");

/* A number from a device is input, like one from a user. */
static int card_result(u32 status)
{
	return status == CARD_SOLVED || status == CARD_UNSOLVABLE ? status : -EIO;
}

/* When this has succeeded, the card has forgotten all its jobs. */
static int card_reset(struct card *card)
{
	u32 ready;

	writel(0, card->regs + CARD_READY);
	writel(CARD_RESET, card->doorbell + CARD_DOORBELL);
	return readl_poll_timeout(card->regs + CARD_READY, ready, ready == 1, POLL_US,
				  CARD_RESET_MS * USEC_PER_MSEC);
}

static int card_run_job(struct card *card)
{
	u64 timeout_us = (u64)READ_ONCE(timeout_ms) * USEC_PER_MSEC;
	u32 status;
	int err;

	writel(CARD_PENDING, card->regs + CARD_STATUS);
	writel(CARD_SOLVE, card->doorbell + CARD_DOORBELL);
	/* A timeout of 0 would mean no limit. */
	err = readl_poll_timeout(card->regs + CARD_STATUS, status, status != CARD_PENDING, POLL_US,
				 timeout_us ?: 1);
	return err ?: card_result(status);
}

/**
 * card_solve() - replace a puzzle with its solution
 * @card: started, and not in use by another task
 * @cell: the grid
 *
 * Return: CARD_SOLVED, CARD_UNSOLVABLE or a negative errno.
 */
int card_solve(struct card *card, u8 *cell)
{
	int result;

	if (readl(card->regs + CARD_READY) != 1)
		return -EIO;
	memcpy_toio(card->regs + CARD_WINDOW, cell, CARD_CELLS);
	result = card_run_job(card);
	if (result == CARD_SOLVED)
		memcpy_fromio(cell, card->regs + CARD_WINDOW, CARD_CELLS);
	/* The card still has that job, and only a reset takes it back. */
	if (result == -ETIMEDOUT && card_reset(card))
		dev_err_ratelimited(&card->pdev->dev, "the card does not get ready\n");
	return result;
}

static int card_map_registers(struct card *card)
{
	struct pci_dev *pdev = card->pdev;
	int err;

	err = pcim_enable_device(pdev);
	if (err)
		return err;
	if (pci_resource_len(pdev, CARD_REGISTER_BAR) < CARD_WINDOW + CARD_CELLS)
		return -ENODEV;
	card->doorbell = devm_ioremap_resource(&pdev->dev, &pdev->resource[CARD_DOORBELL_BAR]);
	if (IS_ERR(card->doorbell))
		return PTR_ERR(card->doorbell);
	card->regs = devm_ioremap_resource(&pdev->dev, &pdev->resource[CARD_REGISTER_BAR]);
	return PTR_ERR_OR_ZERO(card->regs);
}

/* Other devices have the same PCI ids, so write nothing until this has succeeded. */
static int card_identify(struct card *card)
{
	u32 version;

	if (readl(card->regs + CARD_ID) != CARD_ID_VALUE)
		return -ENODEV;
	version = readl(card->regs + CARD_VERSION);
	if (CARD_VERSION_MAJOR(version) != 1)
		return dev_err_probe(&card->pdev->dev, -ENODEV, "unknown version %#x\n", version);
	return 0;
}

/* All that this takes is managed: it is given back when probe fails, or after remove. */
int card_start(struct card *card, struct pci_dev *pdev)
{
	int err;

	card->pdev = pdev;
	err = card_map_registers(card);
	if (err)
		return err;
	err = card_identify(card);
	if (err)
		return err;
	/* Another driver may have left it in any state. */
	err = card_reset(card);
	if (err)
		return dev_err_probe(&pdev->dev, err, "the card does not get ready\n");
	return 0;
}
