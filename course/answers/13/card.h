/* SPDX-License-Identifier: GPL-2.0 */
/* The hardware. It knows nothing of files. */
#ifndef CARD_H
#define CARD_H

#include <linux/pci.h>

#include "sudoku_card.h"

struct card {
	struct pci_dev *pdev;
	void __iomem *doorbell;
	void __iomem *regs;
};

int card_start(struct card *card, struct pci_dev *pdev);
int card_solve(struct card *card, u8 *cell);

#endif /* CARD_H */
