// SPDX-License-Identifier: GPL-2.0
/* The command line. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "sudokuctl.h"

#define THREADS_MAX	256
#define TRY_HELP	"\nTry 'sudokuctl --help'."

static const char usage[] =
	"Usage: sudokuctl solve|count|check [OPTION]... [FILE|PUZZLE]...\n"
	"       sudokuctl generate [OPTION]...\n"
	"Solve and make sudoku puzzles with /dev/sudoku.\n"
	"\n"
	"  solve                print each puzzle's smallest solution\n"
	"  count                print how many solutions each puzzle has\n"
	"  check                fail unless each puzzle has exactly one\n"
	"  generate             print minimal puzzles with one solution\n"
	"\n"
	"With no FILE or PUZZLE, or for -, read standard input.\n"
	"\n"
	"  -j, --jobs=N         use N threads, or one for each CPU if N is 0\n"
	"      --json           print JSON Lines\n"
	"  -q, --quiet          show no warnings and no progress bar\n"
	"      --limit=N        count: stop at N solutions (default 1000000)\n"
	"  -n, --number=N       generate: make N puzzles (default 1)\n"
	"      --seed=N         generate: make the same puzzles each time\n"
	"      --symmetry=NAME  generate: none, rotate180, rotate90, mirror, flip\n"
	"                       or diagonal\n"
	"  -h, --help           print this help\n"
	"  -V, --version        print the version\n"
	"\n"
	"Exit status: 0 solved, 1 several solutions, 2 no solution, 3 gave up,\n"
	"4 bad input, 5 no device, 6 any other failure. The highest one counts.\n";

static const char * const commands[] = {
	[COMMAND_SOLVE]		= "solve",
	[COMMAND_COUNT]		= "count",
	[COMMAND_CHECK]		= "check",
	[COMMAND_GENERATE]	= "generate",
	NULL
};

static const char * const symmetries[] = {
	[SYMMETRY_NONE]		= "none",
	[SYMMETRY_ROTATE180]	= "rotate180",
	[SYMMETRY_ROTATE90]	= "rotate90",
	[SYMMETRY_MIRROR]	= "mirror",
	[SYMMETRY_FLIP]		= "flip",
	[SYMMETRY_DIAGONAL]	= "diagonal",
	NULL
};

enum { OPTION_JSON = 256, OPTION_LIMIT, OPTION_SEED, OPTION_SYMMETRY };

static const struct option long_options[] = {
	{ "help",	no_argument,		NULL, 'h' },
	{ "jobs",	required_argument,	NULL, 'j' },
	{ "json",	no_argument,		NULL, OPTION_JSON },
	{ "limit",	required_argument,	NULL, OPTION_LIMIT },
	{ "number",	required_argument,	NULL, 'n' },
	{ "quiet",	no_argument,		NULL, 'q' },
	{ "seed",	required_argument,	NULL, OPTION_SEED },
	{ "symmetry",	required_argument,	NULL, OPTION_SYMMETRY },
	{ "version",	no_argument,		NULL, 'V' },
	{ }
};

struct options options = {
	.threads = 1,
	.limit = SUDOKU_DEFAULT_LIMIT,
	.number = 1,
};

/* For each command, an option that was given and that only it takes. */
static const char *needs[ARRAY_SIZE(commands)];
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

static void parse_option(int option)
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
	default:
		/* getopt_long() has named the fault. */
		die(EXIT_BAD_INPUT, "write -- before a puzzle that starts with '-'" TRY_HELP);
	}
}

void options_parse(int argc, char **argv)
{
	int option;

	argv[0] = "sudokuctl";	/* for getopt_long()'s messages */
	while ((option = getopt_long(argc, argv, "hj:n:qV", long_options, NULL)) != -1)
		parse_option(option);

	if (optind >= argc)
		die(EXIT_BAD_INPUT, "no command: use solve, count, check or generate" TRY_HELP);
	options.command = parse_name("command", commands, argv[optind]);
	options.operands = (const char * const *)&argv[optind + 1];

	for (enum command i = 0; commands[i]; i++)
		if (needs[i] && i != options.command)
			die(EXIT_BAD_INPUT, "%s is an option of %s, not of %s",
			    needs[i], commands[i], commands[options.command]);

	if (options.command != COMMAND_GENERATE)
		return;
	if (*options.operands)
		die(EXIT_BAD_INPUT, "generate takes only options, not '%s'" TRY_HELP,
		    *options.operands);
	if (!seeded && getrandom(&options.seed, sizeof(options.seed), 0) < 0)
		die(EXIT_SYSTEM, "cannot pick a seed: %m");
}
