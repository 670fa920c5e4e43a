/* SPDX-License-Identifier: GPL-2.0 */
/* The numbers of the sudoku card's data sheet, which is course/card/README.md. */
#ifndef SUDOKU_CARD_H
#define SUDOKU_CARD_H

#include <linux/types.h>

#define CARD_PCI_VENDOR		0x1af4
#define CARD_PCI_DEVICE		0x1110

#define CARD_DOORBELL_BAR	0
#define CARD_DOORBELL		0x0c

/* What can be written to CARD_DOORBELL. */
enum card_command {
	CARD_SOLVE = 0,
	CARD_FETCH = 1,
	CARD_RESET = 2,
};

#define CARD_REGISTER_BAR	2
#define CARD_ID			0x00
#define CARD_VERSION		0x04
#define CARD_READY		0x08
#define CARD_IRQ_ENABLE		0x0c
#define CARD_STATUS		0x10
#define CARD_SQ_LOW		0x20
#define CARD_SQ_HIGH		0x24
#define CARD_CQ_LOW		0x28
#define CARD_CQ_HIGH		0x2c
#define CARD_SQ_TAIL		0x30
#define CARD_WINDOW		0x100

#define CARD_ID_VALUE		0x5344554b
#define CARD_VERSION_MAJOR(v)	((v) >> 16)
#define CARD_VANISHED		0xffffffff

#define CARD_CELLS		81
#define CARD_RING_SIZE		8
#define CARD_RESET_MS		1000

enum card_status {
	CARD_PENDING = 0,
	CARD_SOLVED = 1,
	CARD_UNSOLVABLE = 2,
	CARD_FAILED = 3,
	CARD_BAD_GRID = 4,
	CARD_BAD_DESCRIPTOR = 5,
};

/* An entry of the submission ring. */
struct card_descriptor {
	__le64 address;
	__le32 tag;
	__le32 reserved;
};

/* An entry of the completion ring. */
struct card_completion {
	__le32 tag;
	__le32 status;
};

#endif /* SUDOKU_CARD_H */
