// SPDX-License-Identifier: GPL-2.0
/* The print command: a page for a printer, or plain grids. */
#include <string.h>

#include "commands.h"

#define SOLUTIONS_A_SHEET	12

/* A sheet's 180 by 245 mm fit on both A4 and Letter. Lines are borders, which always print. */
static const char head[] =
	"<!DOCTYPE html>\n"
	"<html lang=\"en\">\n"
	"<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width\">\n"
	"<style>\n"
	"@page { margin: 12mm; }\n"
	"body { margin: 0; font-family: sans-serif; color: #000; background: #fff; }\n"
	"section { width: 180mm; margin: 0 auto; text-align: center; }\n"
	"section + section { break-before: page; }\n"
	"h1 { margin: 0; font-size: 6mm; line-height: 9mm; }\n"
	"figure { display: inline-block; margin: 1.5mm 3mm; break-inside: avoid; }\n"
	"figcaption { font-size: 3.5mm; line-height: 5mm; text-align: left; }\n"
	"table { border-collapse: collapse; border: .8mm solid; }\n"
	"td { box-sizing: border-box; width: var(--cell); height: var(--cell); padding: 0;\n"
	"  border: .15mm solid #777; font-size: calc(var(--cell) * .6); line-height: 1;\n"
	"  text-align: center; }\n"
	"td:nth-child(3n) { border-right: .8mm solid #000; }\n"
	"tr:nth-child(3n) td { border-bottom: .8mm solid #000; }\n"
	"td.filled { color: #555; font-weight: normal; }\n"
	".solutions { --cell: 5.3mm; font-weight: bold; }\n"
	"@media screen { section { margin: 10mm auto; } }\n";

struct printed {
	struct sudoku_grid puzzle, solution;
};

static FILE *spool;	/* the puzzles so far, whose solutions come at the end */
static u64 count;

static void print_escaped(const char *text)
{
	for (; *text; text++) {
		if (strchr("<>&\"'", *text))
			printf("&#%d;", *text);
		else
			putchar(*text);
	}
}

static void print_head(void)
{
	/* The side of a cell in tenths of a millimetre, by the puzzles on a sheet. */
	static const int sides[PER_PAGE_MAX + 1] = { 0, 180, 115, 90, 90, 76, 76 };
	int side = sides[options.per_page];

	printf("%s.puzzles { --cell: %d.%dmm; }\n</style>\n<title>", head, side / 10, side % 10);
	print_escaped(options.title);
	puts("</title>");
}

static void turn_sheet(u64 number, unsigned int per_sheet, const char *kind, const char *suffix)
{
	if (number % per_sheet)
		return;
	printf("%s<section class=\"%s\">\n<h1>", number ? "</section>\n" : "", kind);
	print_escaped(options.title);
	printf("%s</h1>\n", suffix);
}

static void print_table(const struct sudoku_grid *grid, const struct sudoku_grid *givens)
{
	puts("<table>");
	for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
		printf("%s<td%s>", cell % 9 ? "" : "<tr>",
		       grid->cell[cell] && !givens->cell[cell] ? " class=\"filled\"" : "");
		if (grid->cell[cell])
			putchar('0' + grid->cell[cell]);
		fputs(cell % 9 == 8 ? "</td></tr>\n" : "</td>", stdout);
	}
	puts("</table></figure>");
}

static void add_to_page(const struct entry *entry)
{
	struct printed printed = { .puzzle = entry->item.query.puzzle };

	sudoku_read_plain((const u8 *)entry->answer, printed.solution.cell);
	if (!count) {
		spool = tmpfile();
		print_head();
	}
	if (!spool || !fwrite(&printed, sizeof(printed), 1, spool))
		die(EXIT_SYSTEM, "cannot keep the solutions in a temporary file: %m");
	turn_sheet(count, options.per_page, "puzzles", "");
	printf("<figure><figcaption>No. %llu: %s (%s)</figcaption>\n", count + 1,
	       class_name(entry->rating.value), rating_numeral(entry->rating.value).text);
	print_table(&printed.puzzle, &printed.puzzle);
}

static void print_solutions(void)
{
	struct printed printed;

	puts("</section>");
	rewind(spool);
	for (u64 number = 0; number < count; number++) {
		if (!fread(&printed, sizeof(printed), 1, spool))
			die(EXIT_SYSTEM, "cannot read the solutions back: %m");
		turn_sheet(number, SOLUTIONS_A_SHEET, "solutions", ": solutions");
		printf("<figure><figcaption>No. %llu</figcaption>\n", number + 1);
		print_table(&printed.solution, &printed.puzzle);
	}
	puts("</section>\n</html>");
}

/* The heading is a comment, so that the text reads back. */
static void print_text(const struct entry *entry)
{
	char text[SUDOKU_ANSWER_MAX];
	size_t len = sudoku_format_solution(text, &entry->item.query.puzzle, SUDOKU_LAYOUT_BOXED);

	printf("%s# No. %llu: %s (%s)", count ? "\n" : "", count + 1,
	       class_name(entry->rating.value), rating_numeral(entry->rating.value).text);
	for (size_t i = 0; i < len; i++)
		putchar(text[i] == '0' ? '.' : text[i]);
}

/* A puzzle without exactly one solution is reported, and left out. */
static void print_puzzle(const struct entry *entry)
{
	if (entry->status != SUDOKU_SOLVED)
		return;
	if (options.text)
		print_text(entry);
	else
		add_to_page(entry);
	count++;
}

void print(void)
{
	static const struct style style = { .prepare = rate_entry, .answer = print_puzzle };

	solve_with(&style);
	if (spool)
		print_solutions();
}
