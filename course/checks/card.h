/* SPDX-License-Identifier: GPL-2.0 */
/* For the check.c of the steps that drive the card. */
#ifndef CHECK_CARD_H
#define CHECK_CARD_H

#include "check.h"

#include "../13-pci/start/sudoku_card.h"

/* The driver's timeout_ms, in a check that waits for it and in all others. */
#define SHORT_TIMEOUT_MS	300
#define LONG_TIMEOUT_MS		60000

/* card.c: the card's test port, and puzzles that are on their way through the card */

bool has_card(void);
void open_test_port(void);
/* Gives a command of the data sheet, and returns the reply. For one process at a time. */
PRINTF(1) char *card(const char *command, ...);
bool card_tries(const char *command);	/* one that it may refuse */
unsigned int card_status(const char *name);
void await_jobs(unsigned int count);	/* until the card has just so many */
void prepare_card(void);	/* it behaves, and the driver is loaded */
void set_timeout(unsigned int ms);

/* An open file, and the puzzle that it has written. */
struct question {
	int fd;
	char *cell;
};

struct question ask(void);
void ask_many(struct question *questions, int count);
bool is_answered(struct question question);
/* These close the file. The first returns the errno of its read, or 0 for a right answer. */
int answer_error(struct question question);
void expect_answer(struct question question);
void expect_answers(const struct question *questions, int count);
void expect_answer_from_card(void);

/* pci.c: what the kernel knows of the card */

char *pci_name(void);
char *pci_file(const char *name);
bool is_bound(void);
int open_driver_file(const char *name);	/* "bind" or "unbind" */
void tell_driver(const char *what);	/* writes the card's name to such a file */
int card_irq(void);	/* or -1 */
void expect_card_claimed(void);
void expect_card_given_back(void);
void expect_memory_mapped(void);	/* all that the card may still touch */

#endif /* CHECK_CARD_H */
