/* SPDX-License-Identifier: GPL-2.0 */
/* The ways in which the referee's solver can be broken. */
#ifndef FLAWS_H
#define FLAWS_H

enum flaw {
	NO_FLAW,
	IGNORES_BOXES,
	IGNORES_COLUMNS,
	LEAVES_A_CELL,
	CHANGES_GIVENS,
	NEVER_BACKTRACKS,
	NEVER_GIVES_UP,
	TRUSTS_GIVENS,
	FLAWS
};

#endif /* FLAWS_H */
