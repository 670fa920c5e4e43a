// SPDX-License-Identifier: GPL-2.0
/* The command line. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "commands/commands.h"

#define THREADS_MAX	256
#define TRY_HELP	"\nTry 'sudokuctl --help'."

static const char usage[] =
	"Usage: sudokuctl COMMAND [OPTION]... [FILE|PUZZLE]...\n"
	"       sudokuctl generate [OPTION]...\n"
	"Solve, make, rate and explain sudoku puzzles.\n"
	"\n"
	"With /dev/sudoku, or with --local:\n"
	"  solve                  print each puzzle's smallest solution\n"
	"  count                  print how many solutions each puzzle has\n"
	"  check                  fail unless each puzzle has exactly one\n"
	"  generate               print minimal puzzles with one solution\n"
	"Without the device:\n"
	"  rate                   print how hard each puzzle is for a person\n"
	"  hint                   print the easiest next step, and its reason\n"
	"  explain                print every step to the end\n"
	"  why                    find what keeps a grid from having one solution\n"
	"  print                  make an HTML page, with the solutions at its end\n"
	"  verify                 find the bad records of a data set\n"
	"\n"
	"With no FILE or PUZZLE, or for -, read standard input.\n"
	"\n"
	"  -j, --jobs=N           use N threads, or one for each CPU if N is 0\n"
	"      --json             print JSON Lines\n"
	"      --local            use the solver in this program, not the device\n"
	"      --field=NAME       the column or JSON key that holds the puzzle\n"
	"  -q, --quiet            show no warnings and no progress bar\n"
	"      --limit=N          count: stop at N solutions (default 1000000)\n"
	"  -n, --number=N         generate: make N puzzles (default 1)\n"
	"      --seed=N           generate: make the same puzzles each time\n"
	"      --symmetry=NAME    generate: none, rotate180, rotate90, mirror, flip\n"
	"                         or diagonal\n"
	"      --difficulty=WHAT  generate: easy, medium, hard, diabolical, or ratings\n"
	"                         such as 2.6-3.4 or 4+; needs no device\n"
	"      --minimal=WHAT     generate: no given could go (cells), or no symmetric\n"
	"                         group of them (groups, the default with --difficulty)\n"
	"      --level=N          hint: 1 where to look, 2 what for, 3 all (default)\n"
	"      --puzzle=ORIGINAL  why: find the wrong entries in an attempt at it\n"
	"      --per-page=N       print: 1 to 6 puzzles on a sheet (default 6)\n"
	"      --title=TEXT       print: the heading of each sheet\n"
	"      --text             print: plain grids, which read back\n"
	"      --solution-field=NAME  verify: the column or key of the stored solution\n"
	"  -h, --help             print this help\n"
	"  -V, --version          print the version\n"
	"\n"
	"Exit status: 0 solved, 1 several solutions, 2 no solution, 3 gave up,\n"
	"4 bad input, 5 no device, 6 any other failure. The highest one counts.\n";

static const char * const commands[] = {
	[COMMAND_SOLVE]		= "solve",
	[COMMAND_COUNT]		= "count",
	[COMMAND_CHECK]		= "check",
	[COMMAND_GENERATE]	= "generate",
	[COMMAND_RATE]		= "rate",
	[COMMAND_HINT]		= "hint",
	[COMMAND_EXPLAIN]	= "explain",
	[COMMAND_WHY]		= "why",
	[COMMAND_PRINT]		= "print",
	[COMMAND_VERIFY]	= "verify",
	NULL
};

static const char * const minimalities[] = { "cells", "groups", NULL };

static const char * const symmetries[] = {
	[SYMMETRY_NONE]		= "none",
	[SYMMETRY_ROTATE180]	= "rotate180",
	[SYMMETRY_ROTATE90]	= "rotate90",
	[SYMMETRY_MIRROR]	= "mirror",
	[SYMMETRY_FLIP]		= "flip",
	[SYMMETRY_DIAGONAL]	= "diagonal",
	NULL
};

enum {
	OPTION_DIFFICULTY = 256, OPTION_FIELD, OPTION_JSON, OPTION_LEVEL, OPTION_LIMIT,
	OPTION_LOCAL, OPTION_MINIMAL, OPTION_PER_PAGE, OPTION_PUZZLE, OPTION_SEED,
	OPTION_SOLUTION_FIELD, OPTION_SYMMETRY, OPTION_TEXT, OPTION_TITLE,
};

static const struct option long_options[] = {
	{ "difficulty",		required_argument,	NULL, OPTION_DIFFICULTY },
	{ "field",		required_argument,	NULL, OPTION_FIELD },
	{ "help",		no_argument,		NULL, 'h' },
	{ "jobs",		required_argument,	NULL, 'j' },
	{ "json",		no_argument,		NULL, OPTION_JSON },
	{ "level",		required_argument,	NULL, OPTION_LEVEL },
	{ "limit",		required_argument,	NULL, OPTION_LIMIT },
	{ "local",		no_argument,		NULL, OPTION_LOCAL },
	{ "minimal",		required_argument,	NULL, OPTION_MINIMAL },
	{ "number",		required_argument,	NULL, 'n' },
	{ "per-page",		required_argument,	NULL, OPTION_PER_PAGE },
	{ "puzzle",		required_argument,	NULL, OPTION_PUZZLE },
	{ "quiet",		no_argument,		NULL, 'q' },
	{ "seed",		required_argument,	NULL, OPTION_SEED },
	{ "solution-field",	required_argument,	NULL, OPTION_SOLUTION_FIELD },
	{ "symmetry",		required_argument,	NULL, OPTION_SYMMETRY },
	{ "text",		no_argument,		NULL, OPTION_TEXT },
	{ "title",		required_argument,	NULL, OPTION_TITLE },
	{ "version",		no_argument,		NULL, 'V' },
	{ }
};

struct options options = {
	.threads = 1,
	.limit = SUDOKU_DEFAULT_LIMIT,
	.number = 1,
	.level = HINT_LEVELS,
	.per_page = PER_PAGE_MAX,
	.title = "Sudoku",
};

/* For each command, an option that was given and that only it takes. */
static const char *needs[ARRAY_SIZE(commands)];
static const char *minimality, *for_page;
static bool seeded;

static u64 parse_number(const char *name, u64 least, u64 most)
{
	char *end;
	u64 value;

	errno = 0;
	value = strtoull(optarg, &end, 10);
	if (!isdigit((u8)*optarg) || *end || errno || value < least || value > most)
		die(EXIT_BAD_INPUT, "%s takes a number from %llu to %llu, not '%s'",
		    name, least, most, optarg);
	return value;
}

static int parse_name(const char *what, const char * const *names, const char *name)
{
	for (int i = 0; names[i]; i++)
		if (!strcmp(names[i], name))
			return i;
	die(EXIT_BAD_INPUT, "unknown %s '%s'" TRY_HELP, what, name);
}

static unsigned int count_cpus(void)
{
	cpu_set_t cpus;

	/* This fails only where there are more CPUs than the set holds. */
	if (sched_getaffinity(0, sizeof(cpus), &cpus))
		return THREADS_MAX;
	return min(CPU_COUNT(&cpus), THREADS_MAX);
}

static void parse_range(void)
{
	struct range *range = &options.difficulty;

	if (!parse_difficulty(optarg, range))
		die(EXIT_BAD_INPUT,
		    "--difficulty takes easy, medium, hard, diabolical, %s, not '%s'",
		    "or ratings such as 2.6-3.4 or 4+", optarg);
	if (range->least > RATING_LAST || range->most > RATING_BEYOND)
		die(EXIT_BAD_INPUT,
		    "ratings above 5.0 are not told apart: ask for diabolical or 5.0+");
	if (range->least > range->most)
		die(EXIT_BAD_INPUT, "--difficulty takes the easier end first, not '%s'", optarg);
	if (!human_has_rating(range->least, range->most))
		die(EXIT_BAD_INPUT, "no minimal puzzle has the rating '%s'", optarg);
	options.rated = true;
}

/* getopt_long() has named the fault. */
static _Noreturn void refuse_option(char **argv)
{
	while (*++argv && strcmp(*argv, "--"))
		if (**argv == '-' && strlen(*argv) > SUDOKU_CELLS / 2 && !strchr(*argv, '='))
			die(EXIT_BAD_INPUT,
			    "write -- before a puzzle that starts with '-'" TRY_HELP);
	fputs("Try 'sudokuctl --help'.\n", stderr);
	exit(EXIT_BAD_INPUT);
}

static void parse_option(int option, char **argv)
{
	switch (option) {
	case 'h':
		fputs(usage, stdout);
		finish();
	case 'V':
		puts("sudokuctl " SUDOKU_VERSION);
		finish();
	case 'j':
		options.threads = parse_number("--jobs", 0, THREADS_MAX) ?: count_cpus();
		break;
	case 'q':
		options.quiet = true;
		break;
	case OPTION_JSON:
		options.json = true;
		break;
	case OPTION_LIMIT:
		needs[COMMAND_COUNT] = "--limit";
		options.limit = parse_number("--limit", 1, U64_MAX);
		break;
	case 'n':
		needs[COMMAND_GENERATE] = "--number";
		options.number = parse_number("--number", 0, U64_MAX);
		break;
	case OPTION_SEED:
		needs[COMMAND_GENERATE] = "--seed";
		options.seed = parse_number("--seed", 0, U64_MAX);
		seeded = true;
		break;
	case OPTION_SYMMETRY:
		needs[COMMAND_GENERATE] = "--symmetry";
		options.symmetry = parse_name("symmetry", symmetries, optarg);
		break;
	case OPTION_DIFFICULTY:
		needs[COMMAND_GENERATE] = "--difficulty";
		parse_range();
		break;
	case OPTION_MINIMAL:
		needs[COMMAND_GENERATE] = "--minimal";
		minimality = optarg;
		break;
	case OPTION_LOCAL:
		options.local = true;
		break;
	case OPTION_FIELD:
		options.field = optarg;
		break;
	case OPTION_SOLUTION_FIELD:
		needs[COMMAND_VERIFY] = "--solution-field";
		options.solution_field = optarg;
		break;
	case OPTION_LEVEL:
		needs[COMMAND_HINT] = "--level";
		options.level = parse_number("--level", 1, HINT_LEVELS);
		break;
	case OPTION_PUZZLE:
		needs[COMMAND_WHY] = "--puzzle";
		options.original = optarg;
		break;
	case OPTION_TEXT:
		needs[COMMAND_PRINT] = "--text";
		options.text = true;
		break;
	case OPTION_PER_PAGE:
		for_page = "--per-page";
		options.per_page = parse_number("--per-page", 1, PER_PAGE_MAX);
		break;
	case OPTION_TITLE:
		for_page = "--title";
		options.title = optarg;
		break;
	default:
		refuse_option(argv);
	}
}

static void check_together(void)
{
	needs[COMMAND_PRINT] = needs[COMMAND_PRINT] ?: for_page;
	for (enum command i = 0; commands[i]; i++)
		if (needs[i] && i != options.command)
			die(EXIT_BAD_INPUT, "%s is an option of %s, not of %s",
			    needs[i], commands[i], commands[options.command]);
	if (options.text && for_page)
		die(EXIT_BAD_INPUT, "%s is for a page, not for --text", for_page);
	if (options.json && options.command == COMMAND_PRINT)
		die(EXIT_BAD_INPUT, "--json is not an option of print");
	if (options.field && options.command == COMMAND_GENERATE)
		die(EXIT_BAD_INPUT, "--field is not an option of generate");
}

void options_parse(int argc, char **argv)
{
	int option;

	argv[0] = "sudokuctl";	/* for getopt_long()'s messages */
	while ((option = getopt_long(argc, argv, "hj:n:qV", long_options, NULL)) != -1)
		parse_option(option, argv);

	if (optind >= argc)
		die(EXIT_BAD_INPUT, "no command: use solve, generate, rate or another" TRY_HELP);
	options.command = parse_name("command", commands, argv[optind]);
	options.operands = (const char * const *)&argv[optind + 1];

	check_together();
	options.local |= options.command > COMMAND_GENERATE || options.rated;
	options.by_groups = minimality ? parse_name("--minimal", minimalities, minimality) :
					 options.rated;

	if (options.command != COMMAND_GENERATE)
		return;
	if (*options.operands)
		die(EXIT_BAD_INPUT, "generate takes only options, not '%s'" TRY_HELP,
		    *options.operands);
	if (!seeded && getrandom(&options.seed, sizeof(options.seed), 0) < 0)
		die(EXIT_SYSTEM, "cannot pick a seed: %m");
}
