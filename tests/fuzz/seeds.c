// SPDX-License-Identifier: GPL-2.0
/* seeds DIRECTORY: write the first inputs of the targets into its folders. */

#include "fuzz.h"
#include "tests/kunit/sample.h"

/* Words that a fuzzer would take long to find. */
static const char *const texts[] = {
	"@smallest @any @unique\n@count=12 @all=3\n@format=auto @format=boxed\n@errors=answers @end\n",
	"49151\n#12 a\n% x\n// y\n<r>123456789</r> # z\n| 1 | | |\n\xef\xbb\xbf\xef\xbc\x91\n",
	"---------\n---------\n--3------\n,,,,,,,,\n1,2,3,4,5,6,7,8,9\n1004\n0200\n",
};

#define P	"060000080000409006705000400002790004000000000800002165300020000050900000609873000"
#define S	"964217583183459726725638419512796834436185972897342165371524698258961347649873251"

static const char *const data_sets[] = {
	"Title\nid,puzzle,solution\n1," P "," S "\n\"a\nb\",NULL,4.3E+78\n# c\n",
	"{\"id\": 1, \"puzzle\": \"" P "\", \"r\": NaN, \"a\": {\"solution\": \"" S "\"}}\n",
	"{\n'puzzles': [null, '" P "',],\n\"solved\": {\"0\": \"" S "\"}}\n",
	"Puzzle: " P "\nSolution: " S "\n7 " P " " S "\npuzzle\n#N/A\n",
	"\377\3761\1\n\1",
};

static void save(const char *directory, const char *target, const void *data, size_t len)
{
	static unsigned int number;
	char path[PATH_MAX];
	FILE *file;

	snprintf(path, sizeof(path), "%s/%s/seed-%u", directory, target, number++);
	file = fopen(path, "wb");
	require(file && fwrite(data, 1, len, file) == len && !fclose(file));
}

int main(int argc, char **argv)
{
	static struct sample sample;
	struct sudoku_grid puzzle;
	u8 query[2 + SUDOKU_CELLS];
	u64 seed = 1;

	require(argc == 2);
	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		save(argv[1], "text", texts[i], strlen(texts[i]));
	for (size_t i = 0; i < ARRAY_SIZE(data_sets); i++)
		save(argv[1], "input", data_sets[i], strlen(data_sets[i]));
	for (int i = 0; i < 2 * NR_LAYOUTS; i++) {
		enum damage damage = i % 2 ? 1 + i / 2 % (NR_DAMAGES - 1) : DAMAGE_NONE;

		sample_write(&sample, &layouts[i / 2], damage, &seed);
		save(argv[1], "text", sample.text, sample.len / (i % 2 ? 1 : 2));
		save(argv[1], "input", sample.text, sample.len / 2);
	}
	for (int givens = 0; givens <= SUDOKU_CELLS; givens++) {
		random_puzzle(&seed, &puzzle, givens);
		query[0] = random_below(&seed, 256);
		query[1] = random_below(&seed, 256);
		memcpy(query + 2, puzzle.cell, SUDOKU_CELLS);
		save(argv[1], "solver", query, sizeof(query));
	}
	return 0;
}
